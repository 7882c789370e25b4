#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "language/source/document.hpp"

namespace graft::detail {

/// Those fields of an object that passed its schema.
class Fields {
public:
    /// A null reference if the field is absent or was refused.
    [[nodiscard]] JsonRef operator[](std::string_view name) const;
    [[nodiscard]] const std::string& text(std::string_view name) const;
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
    explicit Validator(Json schema);
    ~Validator();

    [[nodiscard]] const Json& root() const { return *root_; }
    [[nodiscard]] const Json& definition(std::string_view name) const;
    /// The schema of a field of an object, with any `$ref` followed.
    [[nodiscard]] const Json& field(const Json& object_schema, std::string_view name) const;

    // In these two, `schema` must last as long as the validator, and its `$ref`s look into root().

    /// Checks a value's type, range and choices, and the items of a list, but no object's fields.
    bool check(JsonRef value, const Json& schema, std::string_view name, Problems& problems);

    /// Checks that it is an object, that it has the required fields and no unknown ones, and check()s each.
    [[nodiscard]] Fields fields(JsonRef object, const Json& schema, const Subject& subject,
                                Problems& problems);

private:
    struct Rule;
    struct Shape;

    [[nodiscard]] const Json& resolve(const Json& schema) const;
    const Rule& rule_for(const Json& schema);
    const Shape& shape_for(const Json& schema);

    std::unique_ptr<const Json> root_;
    std::unordered_map<const Json*, std::shared_ptr<Rule>> rules_;
    std::unordered_map<const Json*, std::unique_ptr<const Shape>> shapes_;
};

}  // namespace graft::detail
