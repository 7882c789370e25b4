// What each fuzz target does with an input. A target that finds a broken promise aborts.
#pragma once

#include <cstdlib>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

#include <graft/diagnostics.hpp>

namespace graft::fuzz {

/// The input is a bundle; see bundle.hpp.
void fuzz_loader(std::string_view input);
void fuzz_expression(std::string_view input);
/// The input is a save's MessagePack, which gets a sound header and checksum here.
void fuzz_save(std::string_view input);
void fuzz_nodes_file(std::string_view input);
void fuzz_scenario(std::string_view input);
/// The input is a JSON object of fields for an event, or any text for each field and key.
void fuzz_event_data(std::string_view input);
/// The input is a Behavior3 or a BehaviorTree.CPP file.
void fuzz_importer(std::string_view input);

/// Inputs for fuzz_save() that load.
[[nodiscard]] std::vector<std::string> sound_saves();

inline void require(bool holds, std::string_view promise) {
    if (!holds) {
        std::cerr << "broken promise: " << promise << '\n';
        std::abort();
    }
}

/// A message may quote the input, which may hold these words, but it never begins with a quotation of them.
inline void require_no_throw(const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
        require(!diagnostic.message().starts_with("loading stopped at an exception"),
                "the loader does not throw");
    }
}

}  // namespace graft::fuzz
