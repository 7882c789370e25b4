#include "import/btcpp/reader.hpp"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <system_error>
#include <tuple>

#include <graft/file_source.hpp>

#include "base/text.hpp"
#include "disk/disk_paths.hpp"
#include "import/btcpp/elements.hpp"
#include "import/btcpp/tree_converter.hpp"
#include "import/btcpp/xml_file.hpp"
#include "import/literals.hpp"
#include "import/names.hpp"
#include "language/source/paths.hpp"

namespace graft::importer::btcpp {

namespace {

using detail::in_quotes;

constexpr std::size_t deepest_include = 64;

bool is_file(const std::string& path) {
    std::error_code unreadable;
    return std::filesystem::is_regular_file(detail::to_native(path), unreadable);
}

/// On any system, since the file may come from another.
bool is_absolute(std::string_view path) {
    return path.starts_with('/') || path.starts_with('\\') || path.find(':') == 1;
}

/// A path within a ROS package, or one from another machine, as its longest ending that is beside `file`.
std::string find_moved(const std::string& file, const std::string& path) {
    const std::string ending = detail::normal_path(path);
    for (std::size_t start = 0; start < ending.size();
         start = std::min(ending.find('/', start), ending.size()) + 1) {
        if (std::string beside = detail::path_beside(file, ending.substr(start)); is_file(beside)) {
            return beside;
        }
    }
    return {};
}

class FileReader {
public:
    FileReader(std::string top_path, Report& report) : top_path_(std::move(top_path)), report_(report) {}

    Source read_all(const InputFiles& inputs) {
        const XmlFile file{inputs[0].path, inputs[0].bytes, report_};
        read_file(file, 0);
        for (const InputFile& input : inputs) {
            if (!seen_.contains(detail::real_path(input.path))) {
                read_file(XmlFile{input.path, input.bytes, report_}, 0);
            }
        }
        for (SourceTree& tree : source_.trees) {
            if (tree.root) {
                link_calls(*tree.root);
            }
            if (const auto model = source_.models.find(tree.name); model != source_.models.end()) {
                add_line(tree.description, model->second.description);
            }
        }
        source_.main = choose_main(file);
        return std::move(source_);
    }

private:
    /// `outer_format` is that of the file that includes it, or 0.
    void read_file(const XmlFile& file, int outer_format) {
        const int format = format_of(file, outer_format);
        const std::string identity = detail::real_path(file.path());
        chain_.push_back(identity);
        seen_.insert(identity);
        for (const pugi::xml_node include : file.root().children("include")) {
            read_include(file, include, format);
        }
        chain_.pop_back();
        for (const pugi::xml_node models : file.root().children("TreeNodesModel")) {
            read_models(file, models, source_.models);
        }
        for (const pugi::xml_node tree : file.root().children("BehaviorTree")) {
            add_tree(read_tree(file, tree, format, budget_));
        }
    }

    void read_include(const XmlFile& file, pugi::xml_node include, int format) {
        const Location location = file.locate(include);
        const std::string written = include.attribute("path").value();
        if (written.empty()) {
            throw Refusal{location, R"(<include> needs a "path")"};
        }
        const std::string path = find_include(file, include);
        if (path.empty()) {
            report_.warn(location, in_quotes(written) +
                                       " is in a ROS package, which cannot be looked up here; "
                                       "copy it beside this file to import its trees");
            return;
        }
        const std::string identity = detail::real_path(path);
        if (std::ranges::find(chain_, identity) != chain_.end()) {
            throw Refusal{location,
                          in_quotes(written) + " includes this file in turn; includes cannot form a cycle"};
        }
        if (seen_.contains(identity)) {
            return;
        }
        if (chain_.size() > deepest_include) {
            throw Refusal{location,
                          "includes are nested deeper than the limit of " + std::to_string(deepest_include)};
        }
        const FileContents contents = disk_files()->read(path);
        if (!contents) {
            throw Refusal{location,
                          "cannot read " + in_quotes(written) + ": " + std::string{contents.reason()}};
        }
        read_file(XmlFile{path, contents.bytes(), report_}, format);
    }

    /// Empty for a ROS package's file that is not to be found.
    std::string find_include(const XmlFile& file, pugi::xml_node include) {
        const std::string written = include.attribute("path").value();
        const bool is_in_package = !include.attribute("ros_pkg").empty();
        std::string path = detail::path_beside(file.path(), written);
        if (!is_in_package && is_file(path)) {
            return path;
        }
        // Early versions looked beside the first file only.
        const bool has_moved = is_in_package || is_absolute(written);
        std::string other =
            has_moved ? find_moved(file.path(), written) : detail::path_beside(top_path_, written);
        if (is_file(other) && detail::real_path(other) != chain_.back()) {
            report_.warn(file.locate(include), in_quotes(written) + " is taken to be " + in_quotes(other));
            return other;
        }
        return is_in_package ? "" : path;
    }

    void add_tree(SourceTree tree) {
        const auto [place, is_new] = indices_.try_emplace(tree.name, source_.trees.size());
        if (is_new) {
            source_.trees.push_back(std::move(tree));
            return;
        }
        SourceTree& earlier = source_.trees[place->second];
        report_.warn(earlier.location,
                     "the tree " + in_quotes(tree.name) + " is left out, because a later one has its ID");
        earlier = std::move(tree);
    }

    /// Format 3 lets a tree's ID stand where a node's type would.
    void link_calls(Element& element) const {
        const bool is_call = element.kind == "tree";
        const auto callee = indices_.find(is_call ? element.find("ID").value_or("") : element.type);
        const auto model = source_.models.find(element.type);
        const bool is_own_node =
            !element.children.empty() || (model != source_.models.end() && model->second.kind != "tree");
        if (callee != indices_.end() && (is_call || !is_own_node)) {
            element.callee = callee->second;
        }
        element.is_custom = !is_call && !TreeConverter::knows(element.type);
        for (Element& child : element.children) {
            link_calls(child);
        }
    }

    std::size_t choose_main(const XmlFile& file) {
        const Location location = file.locate(file.root());
        const std::string named = file.root().attribute("main_tree_to_execute").value();
        const auto found = indices_.find(named);
        if (found != indices_.end() && source_.trees[found->second].root) {
            return found->second;
        }
        const std::vector<bool> called = find_called(source_);
        const std::string stem = stem_of(top_path_);
        const auto merit = [&](std::size_t index) {
            const SourceTree& tree = source_.trees[index];
            const bool has_main_name = tree.name == "MainTree" ||
                                       detail::equal_ignoring_case(tree.name, "main") ||
                                       detail::equal_ignoring_case(tree.name, stem);
            return std::tuple{tree.root.has_value(), tree.location.file == top_path_, !called[index],
                              has_main_name};
        };
        std::vector<std::size_t> best;
        for (std::size_t index = 0; index < source_.trees.size(); ++index) {
            if (best.empty() || merit(index) > merit(best[0])) {
                best = {index};
            } else if (merit(index) == merit(best[0])) {
                best.push_back(index);
            }
        }
        if (best.empty() || !source_.trees[best[0]].root) {
            throw Refusal{
                location,
                source_.models.empty()
                    ? "this file holds no tree"
                    : "this file holds no tree, only node types; import it together with a file of trees"};
        }
        if (!named.empty() || best.size() > 1) {
            report_.warn(location, R"("main_tree_to_execute" names none of the trees, so )" +
                                       in_quotes(source_.trees[best[0]].name) + " is taken for the main one");
        }
        return best[0];
    }

    std::string top_path_;
    Report& report_;
    Source source_;
    std::map<std::string, std::size_t, std::less<>> indices_;
    /// The real paths of the files whose includes are being read, and of all that were read.
    std::vector<std::string> chain_;
    std::set<std::string> seen_;
    Budget budget_;
};

}  // namespace

Source read(const InputFiles& inputs, Report& report) {
    return FileReader{inputs[0].path, report}.read_all(inputs);
}

}  // namespace graft::importer::btcpp
