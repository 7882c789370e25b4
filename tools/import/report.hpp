#pragma once

#include <exception>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <graft/diagnostics.hpp>

#include "language/source/problems.hpp"

namespace graft::importer {

/// Ends an import.
class Refusal : public std::exception {
public:
    explicit Refusal(Diagnostics errors) : errors_(std::move(errors)) {}
    Refusal(Location location, std::string message)
        : errors_(detail::one_error(std::move(location), std::move(message))) {}

    [[nodiscard]] const Diagnostics& errors() const { return errors_; }

private:
    Diagnostics errors_;
};

/// Graft cannot say this. `what()` gives the reason, as a clause.
class Unconvertible : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Element;

/// An import's warnings. Each may be the only word of a change in behaviour, so there is no limit on them.
class Report {
public:
    void warn(Location location, std::string message);
    /// `predicate` follows the node's name.
    void warn(const Element& element, const std::string& predicate);
    void differs(const Element& element, const std::string& how);

    /// Each once, in order of file and position.
    [[nodiscard]] Diagnostics diagnostics() const;

private:
    std::vector<Diagnostic> warnings_;
};

/// How messages name a node of the source.
[[nodiscard]] std::string subject_of(const Element& element);

}  // namespace graft::importer
