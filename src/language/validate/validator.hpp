#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "language/source/document.hpp"

namespace graft::detail {

/// Those fields of an object that passed its schema.
class Fields {
public:
    /// A null reference if the field is absent or was refused.
    [[nodiscard]] JsonRef operator[](std::string_view name) const;
    [[nodiscard]] const String& text(std::string_view name) const;
    [[nodiscard]] std::size_t size() const { return fields_.size(); }
    [[nodiscard]] auto begin() const { return fields_.begin(); }
    [[nodiscard]] auto end() const { return fields_.end(); }

    /// Whether the file tried to give the field, but it was refused or misspelt. What depends on such a field
    /// should not be reported as well.
    [[nodiscard]] bool was_lost(std::string_view name) const;

    void reserve(std::size_t count) { fields_.reserve(count); }
    void add(JsonRef field) { fields_.push_back(field); }
    void add_lost(std::string_view name) { lost_.push_back(name); }

private:
    std::vector<JsonRef> fields_;
    std::vector<std::string_view> lost_;
};

/// How messages speak of an object.
struct Subject {
    /// Such as `"Repeat"` or `a state`.
    std::string name;
    /// What its fields are called.
    std::string_view member = "field";
    /// Why a field is out of place, for the slips that have a better answer than a similar name.
    std::function<std::string(std::string_view field)> explain_stray{};
    /// What to call a required field that is absent; empty if another message already covers it.
    std::function<std::string(std::string_view field)> describe_missing{};
};

/// Checks a document against a JSON Schema one level at a time: a reader asks about each object as it
/// walks, so that depth costs nothing and every problem is found and worded.
class Validator {
public:
    /// `schema` is the whole schema, which `$ref` looks into.
    explicit Validator(const Json& schema);
    ~Validator();

    [[nodiscard]] JsonRef root() const { return root_->root(); }
    [[nodiscard]] JsonRef definition(std::string_view name) const;
    /// The schema of a field of an object, with any `$ref` followed.
    [[nodiscard]] JsonRef field(JsonRef object_schema, std::string_view name) const;

    // In these two, `schema` must last until forget_rules(), and its `$ref`s look into root().

    /// Checks a value's type, range and choices, and the items of a list, but no object's fields.
    bool check(JsonRef value, JsonRef schema, std::string_view name, Problems& problems);

    /// Checks that it is an object, that it has the required fields and no unknown ones, and check()s each.
    [[nodiscard]] Fields fields(JsonRef object, JsonRef schema, const Subject& subject, Problems& problems);

    /// Frees what it has worked out about the schemas that it was given.
    void forget_rules();

private:
    struct Rule;
    struct Shape;

    [[nodiscard]] JsonRef resolve(JsonRef schema) const;
    const Rule& rule_for(JsonRef schema);
    const Shape& shape_for(JsonRef schema);

    std::unique_ptr<const Document> root_;
    HashMap<const void*, std::shared_ptr<const Rule>> rules_;
    HashMap<const void*, std::shared_ptr<const Shape>> shapes_;
};

}  // namespace graft::detail
