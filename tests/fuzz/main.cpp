// libFuzzer's entry points. The targets share one program, since it is slow to build; run.sh shows its use.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "bundle.hpp"
#include "json_mutator.hpp"
#include "seeds.hpp"
#include "targets.hpp"

namespace graft::fuzz {
namespace {

void (*chosen_target)(std::string_view) = nullptr;

/// Empty if the input has no JSON to change.
std::string with_json_changed(std::string_view input, unsigned seed) {
    std::string changed;
    if (chosen_target == fuzz_save) {
        detail::Json save = detail::Json::from_msgpack(input, true, false);
        if (!save.is_discarded()) {
            mutate_json(save, seed);
            detail::Json::to_msgpack(save, changed);
        }
    } else if (chosen_target == fuzz_loader) {
        Bundle bundle = unpack(input);
        BundledFile file = bundle[(seed / 16) % bundle.size()];
        detail::Json tree = detail::Json::parse(file.text, nullptr, false, true);
        if (!tree.is_discarded()) {
            mutate_json(tree, seed);
            file.text = detail::to_text(tree);
            // The change replaces the file, or becomes an edit of it.
            (seed % 16 < 4 && bundle.size() < 6 ? bundle.emplace_back()
                                                : bundle[(seed / 16) % bundle.size()]) = file;
            changed = pack(bundle);
        }
    } else if (detail::Json json = detail::Json::parse(input, nullptr, false, true); json.is_structured()) {
        mutate_json(json, seed);
        changed = detail::to_text(json);
    }
    return changed;
}

std::string_view as_text(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's signatures.
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

/// libFuzzer leaves alone a flag with two dashes.
int LLVMFuzzerInitialize(int* count, char*** words) {
    const std::vector<std::string_view> arguments(*words + 1, *words + *count);
    if (arguments.size() >= 2 && arguments[0] == "--seeds") {
        write_seeds(arguments[1], std::span{arguments}.subspan(2));
        std::exit(0);
    }
    for (const auto& [flag, target] : {std::pair{"--loader", &fuzz_loader},
                                       {"--expression", &fuzz_expression},
                                       {"--save", &fuzz_save},
                                       {"--nodes", &fuzz_nodes_file},
                                       {"--scenario", &fuzz_scenario},
                                       {"--event", &fuzz_event_data},
                                       {"--behavior3", &fuzz_importer},
                                       {"--btcpp", &fuzz_importer},
                                       {"--godot", &fuzz_importer}}) {
        if (std::ranges::find(arguments, flag) != arguments.end()) {
            chosen_target = target;
            return 0;
        }
    }
    std::cerr << "usage: graft_fuzz --TARGET [LIBFUZZER'S ARGUMENTS]\n"
                 "       graft_fuzz --seeds CORPUS FILE...\n";
    std::exit(2);
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen_target(as_text(data, size));
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                    unsigned seed) {
    const std::string changed = seed % 5 == 0 ? "" : with_json_changed(as_text(data, size), seed);
    if (changed.empty() || changed.size() > max_size) {
        return LLVMFuzzerMutate(data, size, max_size);
    }
    std::ranges::copy(changed, data);
    return changed.size();
}
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)

}  // namespace graft::fuzz
