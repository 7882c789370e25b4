#include "import/godot/converter.hpp"

#include <utility>

#include "base/text.hpp"
#include "import/godot/beehave_converter.hpp"
#include "import/godot/engine_tasks.hpp"
#include "import/godot/limbo_converter.hpp"

namespace graft::importer::godot {

namespace {

void convert_each(const Source& source, const std::vector<std::size_t>& order, Ledger& ledger,
                  std::vector<Tree>& trees, Report& report) {
    ledger.budget = {};
    for (const std::size_t index : order) {
        const Variables variables{ledger, index};
        trees[index].root = source.trees[index].library == Library::LimboAi
                                ? LimboConverter{source, trees, variables, report}.convert_tree()
                                : BeehaveConverter{source, trees, variables, report}.convert_tree();
    }
}

std::vector<Key> keys_of(std::size_t tree, Ledger& ledger, const Location& location, Report& report) {
    std::vector<Key> keys = ledger.keys.declarations(tree);
    std::string untyped;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const auto first = ledger.defaults.find(ledger.keys.entries_of(tree)[index]);
        if (first != ledger.defaults.end() && first->second.fits(keys[index].type)) {
            keys[index].default_json = first->second.json;
        }
        if (!keys[index].comment.empty()) {
            untyped += (untyped.empty() ? "" : ", ") + detail::in_quotes(keys[index].name);
        }
    }
    if (!untyped.empty()) {
        report.warn(location,
                    "nothing says what these variables hold, so give their keys a type; until then they are "
                    "strings: " +
                        untyped);
    }
    return keys;
}

}  // namespace

std::vector<Tree> convert(Source& source, Report& report) {
    source.models.insert(engine_tasks().begin(), engine_tasks().end());
    source.value_types = addon_value_types();
    const std::vector<std::size_t> order = callees_first(source);
    Ledger ledger{KeyTable{find_called(source)}};
    std::vector<Tree> trees = blank_trees(source);
    do {
        Report rehearsal;
        convert_each(source, order, ledger, trees, rehearsal);
    } while (ledger.keys.end_round());
    convert_each(source, order, ledger, trees, report);
    for (const std::size_t index : order) {
        trees[index].keys = keys_of(index, ledger, source.trees[index].location, report);
    }
    return trees;
}

}  // namespace graft::importer::godot
