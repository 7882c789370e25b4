#include "import/btcpp/converter.hpp"

#include "base/known.hpp"
#include "import/btcpp/tree_converter.hpp"
#include "import/literals.hpp"

namespace graft::importer::btcpp {

namespace {

void convert_each(Workshop& workshop, const std::vector<std::size_t>& order, Report& report) {
    workshop.budget = {};
    for (const std::size_t index : order) {
        const SourceTree& original = workshop.source.trees[index];
        Converted root = original.root
                             ? TreeConverter{workshop, index, report}.convert(*original.root, Status::Success)
                             : Converted{empty_root(original, report)};
        workshop.trees[index].root = std::move(root.node);
        workshop.skips[index] = root.skips;
    }
}

void describe_keys(std::vector<Key>& keys, const Models& models, const std::string& tree) {
    const auto model = models.find(tree);
    for (Key& key : keys) {
        if (const Port* port = model != models.end() ? model->second.find(key.source_name) : nullptr) {
            add_line(key.comment, port->description);
        }
    }
}

}  // namespace

std::vector<Tree> convert(const Source& source, Report& report) {
    const std::vector<std::size_t> order = callees_first(source);
    Workshop workshop{source, KeyTable{find_called(source)}, blank_trees(source),
                      std::vector<bool>(order.size())};
    do {
        Report rehearsal;
        convert_each(workshop, order, rehearsal);
    } while (workshop.keys.end_round());
    convert_each(workshop, order, report);

    for (const std::size_t index : order) {
        workshop.trees[index].keys = workshop.keys.declarations(index);
        describe_keys(workshop.trees[index].keys, source.models, source.trees[index].name);
    }
    if (workshop.skips[source.main]) {
        report.differs(detail::known(source.trees[source.main].root),
                       "when the whole tree is skipped, it reports success here");
    }
    return std::move(workshop.trees);
}

}  // namespace graft::importer::btcpp
