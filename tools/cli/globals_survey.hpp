#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "language/reader/source_tree.hpp"

namespace graft::cli {

/// Compares the globals of trees that are checked apart. They would clash only if loaded into one world,
/// which no file can say, so it is a warning.
class GlobalsSurvey {
public:
    /// Only files of the same `game` are compared. The catalog that they were read with must outlive this.
    void add(const std::string& game, const std::vector<detail::KeyDeclaration>& globals,
             detail::Problems& problems);

private:
    struct Declaration {
        detail::Value initial;
        Location location;
    };

    /// The first of each game and name.
    std::map<std::pair<std::string, std::string>, Declaration> first_;
};

}  // namespace graft::cli
