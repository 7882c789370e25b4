#include "import/tree_text.hpp"

#include "import/literals.hpp"

namespace graft::importer {

namespace {

constexpr std::size_t line_width = 116;

std::string new_line(std::size_t indent) {
    return '\n' + std::string(indent, ' ');
}

std::string value_text(const Argument& argument) {
    if (argument.form == Argument::Form::Json) {
        return argument.text;
    }
    return (argument.form == Argument::Form::Key ? R"({ "key": )" : R"({ "expr": )") +
           json_string(argument.text) + " }";
}

std::string params_text(const Arguments& params, std::size_t indent) {
    std::vector<std::string> fields;
    std::string line;
    for (const Argument& argument : params) {
        fields.push_back(json_string(argument.name) + ": " + value_text(argument));
        line += (line.empty() ? "{ " : ", ") + fields.back();
    }
    const std::size_t around = std::string_view{R"("params":  } },)"}.size();
    return fields.size() == 1 || indent + around + line.size() <= line_width ? line + " }"
                                                                             : block_of(fields, indent, "{}");
}

void write_node(const Node& node, std::size_t indent, std::string& text) {
    FieldList fields;
    fields.add_text("type", node.type);
    fields.add_text("tree", node.tree);
    fields.add_text("id", node.id);
    if (node.disabled) {
        fields.add("disabled", "true");
    }
    fields.add_text("comment", node.comment);
    if (!node.params.empty()) {
        fields.add("params", params_text(node.params, indent + 2));
    }
    if (!node.weight_json.empty()) {
        fields.add("weight", node.weight_json);
    }
    if (!node.services.empty()) {
        std::vector<std::string> services;
        for (const Node& service : node.services) {
            write_node(service, indent + 4, services.emplace_back());
        }
        fields.add("services", block_of(services, indent + 2, "[]"));
    }
    if (node.shape == Node::Shape::Composite) {
        fields.add("children", node.children.empty() ? "[]" : "[");
    }
    text += "{ " + fields.wrapped(indent);
    const bool is_list = node.shape == Node::Shape::Composite;
    for (const Node& child : node.children) {
        text += is_list && &child == &node.children.front() ? "" : ",";
        text += new_line(indent + 2) + (is_list ? "" : R"("child": )");
        write_node(child, indent + 2, text);
    }
    text += is_list && !node.children.empty() ? new_line(indent) + "] }" : " }";
}

}  // namespace

void FieldList::add(const std::string& name, const std::string& json) {
    fields_.push_back(json_string(name) + ": " + json);
}

void FieldList::add_text(const std::string& name, const std::string& text) {
    if (!text.empty()) {
        add(name, json_string(text));
    }
}

std::string FieldList::wrapped(std::size_t indent) const {
    std::string text;
    std::size_t column = indent + 2;
    for (const std::string& field : fields_) {
        if (!text.empty()) {
            const bool fits =
                column + field.size() + 2 <= line_width && field.find('\n') == std::string::npos;
            text += fits ? ", " : ',' + new_line(indent + 2);
            column = fits ? column + 2 : indent + 2;
        }
        text += field;
        column += field.size();
    }
    return text;
}

std::string block_of(const std::vector<std::string>& items, std::size_t indent, const std::string& brackets) {
    std::string text;
    for (const std::string& item : items) {
        text += (text.empty() ? "" : ",") + new_line(indent + 2) + item;
    }
    return items.empty() ? brackets : brackets[0] + text + new_line(indent) + brackets[1];
}

std::string tree_text(const Tree& tree, const std::string& comment) {
    std::string text = "{\n";
    if (!comment.empty()) {
        text += R"(  "comment": )" + json_string(comment) + ",\n";
    }
    std::vector<std::string> keys;
    for (const Key& key : tree.keys) {
        FieldList fields;
        fields.add_text("type", key.type);
        if (!key.default_json.empty()) {
            fields.add("default", key.default_json);
        }
        fields.add_text("comment", key.comment);
        keys.push_back(json_string(key.name) + ": " + fields.object(4));
    }
    if (!keys.empty()) {
        text += R"(  "blackboard": )" + block_of(keys, 2, "{}") + ",\n";
    }
    text += R"(  "root": )";
    write_node(tree.root, 2, text);
    return text + "\n}\n";
}

}  // namespace graft::importer
