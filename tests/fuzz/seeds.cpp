#include "seeds.hpp"

#include <fstream>
#include <string>

#include <nlohmann/json.hpp>

#include <graft/detail/name_hash.hpp>
#include <graft/file_source.hpp>

#include "bundle.hpp"
#include "disk/disk_paths.hpp"
#include "targets.hpp"

namespace graft::fuzz {

namespace {

using nlohmann::json;

void write_seed(const std::filesystem::path& folder, const std::string& input) {
    std::filesystem::create_directories(folder);
    std::ofstream{folder / std::to_string(detail::name_hash(input)), std::ios::binary} << input;
}

std::string text_of(const std::string& path) {
    return std::string{disk_files()->read(path).bytes()};
}

json parse_leniently(const std::string& text) {
    return json::parse(text, nullptr, false, true);
}

/// Makes a bundle of a scenario's trees and edits, with the fuzzer's types in place of the scripted ones.
class Bundler {
public:
    Bundler(std::string path, const std::filesystem::path& corpus)
        : path_(std::move(path)), corpus_(corpus), scenario_(parse_leniently(text_of(path_))) {}

    void write() {
        if (path_.ends_with(".tree.json")) {
            bundle_.push_back({"main.tree.json", text_of(path_)});
            adapt("main.tree.json", scenario_);
        } else {
            add_original(scenario_.at("tree"));
            for (const json& step : scenario_.at("steps")) {
                const json edits = step.value("reload", json::object());
                for (const auto& [path, contents] : edits.items()) {
                    add(path, contents);
                }
            }
        }
        write_seed(corpus_ / "loader", pack(bundle_));
    }

private:
    void add_original(const std::string& path) {
        if (std::ranges::find(bundle_, path, &BundledFile::path) == bundle_.end()) {
            const bool is_inline = scenario_.contains("files") && scenario_["files"].contains(path);
            add(path, is_inline ? scenario_["files"][path] : json(text_of(detail::path_beside(path_, path))));
        }
    }

    void add(const std::string& path, const json& contents) {
        const std::size_t index = bundle_.size();
        bundle_.push_back({path, {}});
        json tree = contents.is_string() ? parse_leniently(contents) : contents;
        adapt(path, tree);
        bundle_[index].text = tree.is_discarded() ? contents.get<std::string>() : tree.dump();
    }

    void adapt(const std::string& path, json& value) {
        if (!value.is_structured()) {
            return;
        }
        for (const auto& [name, member] : value.items()) {
            if (!member.is_string()) {
                adapt(path, member);
            } else if (name == "type") {
                member = stand_in_for(member);
            } else if (name == "tree") {
                add_original(detail::path_beside(path, member.get<std::string>()));
            } else if (name == "expr" || name == "when") {
                write_seed(corpus_ / "expression", member);
            }
        }
    }

    [[nodiscard]] std::string stand_in_for(const std::string& type) const {
        for (const auto& [kind, stand_in] :
             {std::pair{"actions", "Work"}, {"conditions", "Lucky"}, {"services", "Sense"}}) {
            if (scenario_.contains(kind) && scenario_[kind].contains(type)) {
                return stand_in;
            }
        }
        return type;
    }

    std::string path_;
    const std::filesystem::path& corpus_;
    json scenario_;
    Bundle bundle_;
};

}  // namespace

void write_seeds(const std::filesystem::path& corpus, std::span<const std::string_view> files) {
    for (const std::string_view file : files) {
        Bundler{std::string{file}, corpus}.write();
    }
    for (const std::string& save : sound_saves()) {
        write_seed(corpus / "save", save);
    }
}

}  // namespace graft::fuzz
