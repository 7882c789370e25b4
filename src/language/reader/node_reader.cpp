#include "language/reader/node_reader.hpp"

#include "base/text.hpp"
#include "language/reader/argument_reader.hpp"
#include "language/reader/key_reader.hpp"
#include "language/reader/type_lookup.hpp"

namespace graft::detail {

namespace {

/// Few nodes have such an argument, so none keeps room for it.
std::unique_ptr<const Argument> boxed(std::optional<Argument> argument) {
    return argument ? std::make_unique<const Argument>(*std::move(argument)) : nullptr;
}

/// For a node of unknown type: the fields that mean the same under any type.
Fields recoverable_fields(JsonRef node) {
    Fields fields;
    for (const JsonRef field : node.is_object() ? node : JsonRef{}) {
        const bool is_list = (field.name() == "children" || field.name() == "services") && field.is_array();
        if (is_list || ((field.name() == "child" || field.name() == "blackboard") && field.is_object())) {
            fields.add(field);
        }
    }
    return fields;
}

}  // namespace

void NodeReader::read_only_node(JsonRef json, std::size_t depth, SourceNode& node) {
    if (depth == 1) {
        // A file with too many nodes is refused before any is read.
        const JsonRef culprit = survey(json, tree_.extent);
        count_parts(culprit ? culprit : json, 0);
    }
    node.identity.label = json.name();
    read_node(json, Place::Only, depth, node);
}

void NodeReader::read_node(JsonRef json, Place place, std::size_t depth, SourceNode& node) {
    if (has_stopped()) {
        return;
    }
    locate(json, node);
    const Fields fields = read_own_fields(place, node);
    if (const JsonRef tree = fields["tree"]; tree.is_object()) {
        node.type = &schema_.catalog().keyed_subtree_type();
        node.tree_key = boxed(read_tree_key(tree, schema_, problems_));
    } else if (tree) {
        node.identity.subtree = tree.text();
        const auto [name, is_new] = subtree_names_.try_emplace(tree.text());
        if (is_new) {
            name->second = names_.name_beside(json.document().path(), tree.text());
        }
        node.subtree_use = static_cast<std::uint32_t>(tree_.subtrees.size());
        tree_.subtrees.push_back({name->second, tree, depth});
    }
    read_members(fields["services"], Place::Service, depth, node.services);
    const bool takes_weights = node.type == nullptr || node.type->takes_weights();
    read_members(fields["children"], takes_weights ? Place::Weighted : Place::Listed, depth + 1,
                 node.children);
    if (const JsonRef child = fields["child"]) {
        read_only_node(child, depth + 1, node.children.emplace_back());
    }
    if (fields["states"]) {
        read_machine(fields, depth + 1, node);
    }
    finish(node);
}

bool NodeReader::count_parts(JsonRef json, std::size_t parts) {
    if (has_stopped()) {
        return false;
    }
    tree_.extent.parts += parts;
    if (const std::string_view excess = tree_.extent.excess(); !excess.empty()) {
        problems_.error(json.location(), std::string{excess});
        past_limit_ = true;
    }
    return !past_limit_;
}

void NodeReader::locate(JsonRef json, SourceNode& node) {
    const Location location = json.location();
    node.json = json;
    node.line = location.line;
    node.column = location.column;
}

void NodeReader::finish(SourceNode& node) {
    if (count_parts(node.json, parts_of(node))) {
        auto [fingerprint, settings] = fingerprints_.of(node.json);
        node.identity.fingerprint = fingerprint.plain;
        node.identity.fingerprint_with_notes = fingerprint.with_notes;
        node.identity.settings = std::move(settings);
    }
}

std::size_t NodeReader::count_members(JsonRef list) {
    std::size_t count = 0;
    for (const JsonRef member : list) {
        count += member.is_object() && !is_disabled(member) ? 1U : 0U;
    }
    return count;
}

Fields NodeReader::read_own_fields(Place place, SourceNode& node) {
    node.type = look_up_type(node.json, place == Place::Service, schema_.catalog(), problems_);
    Fields fields;
    if (node.type != nullptr) {
        const Subject subject = subject_of(node, schema_);
        fields = validator_.fields(node.json, schema_.of(*node.type), subject, problems_);
        node.arguments =
            read_arguments(node.json, fields["params"], *node.type, subject.name, schema_, problems_);
    } else {
        fields = recoverable_fields(node.json);
    }
    node.keys = read_keys(fields["blackboard"], schema_, problems_);
    tree_.has_lost_keys = tree_.has_lost_keys || fields.was_lost("blackboard");
    read_id(fields["id"], node);
    read_placement(fields, place, node);
    read_service_timing(fields, node);
    node.is_forced = fields["force"].is_true();
    const std::string& abort = fields.text("abort");
    node.abort = {.self = abort == "self" || abort == "both",
                  .lower_priority = abort == "lower_priority" || abort == "both"};
    return fields;
}

void NodeReader::read_id(JsonRef id, SourceNode& node) {
    if (!id) {
        return;
    }
    node.identity.id = id.text();
    if (const auto [earlier, is_new] = ids_.try_emplace(id.text(), id); !is_new) {
        const bool comes_later = id.index() > earlier->second.index();
        problems_.error((comes_later ? id : earlier->second).location(),
                        "duplicate id " + in_quotes(id.text()) + ": line " +
                            std::to_string((comes_later ? earlier->second : id).location().line) +
                            " has it too");
    }
}

void NodeReader::read_placement(const Fields& fields, Place place, SourceNode& node) {
    if (const JsonRef weight = fields["weight"]; weight && place == Place::Weighted) {
        node.weight = boxed(read_weight(weight, schema_, problems_));
    } else if (weight) {
        problems_.error(weight.name_location(),
                        R"("weight" belongs only on a child of )" + weighted_types(schema_.catalog()));
    }
    if (const JsonRef disabled = fields["disabled"]; disabled && place == Place::Only) {
        problems_.error(disabled.name_location(),
                        R"("disabled" belongs only on a member of "children" or "services")");
    }
}

void NodeReader::read_service_timing(const Fields& fields, SourceNode& service) {
    const double interval = fields["interval"] ? fields["interval"].number() : 0;
    const double jitter = fields["jitter"] ? fields["jitter"].number() : 0;
    if (jitter > interval && !fields.was_lost("interval")) {
        problems_.error(fields["jitter"].location(), R"("jitter" must be at most the service's "interval")");
    }
    service.interval = to_time(interval);
    service.jitter = to_time(jitter);
    service.runs_on_start = fields["on_start"].is_true();
}

void NodeReader::read_members(JsonRef list, Place place, std::size_t depth,
                              std::vector<SourceNode>& members) {
    members.reserve(count_members(list));
    for (const JsonRef member : list) {
        if (has_stopped()) {
            break;
        }
        if (!is_disabled(member)) {
            read_node(member, place, depth, members.emplace_back());
        }
    }
}

}  // namespace graft::detail
