#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "import/btcpp/script.hpp"
#include "import/key_table.hpp"

namespace graft::importer::btcpp {

/// Tells the key table what one tree's expressions show about its entries.
class Inference {
public:
    Inference(KeyTable& keys, std::size_t tree) : keys_(keys), tree_(tree) {}

    /// Returns the expression's type, as far as it is known.
    std::string learn(const Expression& expression);
    /// Does nothing unless the expression is just a name.
    void expect(const Expression& expression, std::string_view type, Evidence evidence);

private:
    std::string learn_binary(const Expression& expression, const std::string& left, const std::string& right);

    KeyTable& keys_;
    std::size_t tree_;
};

}  // namespace graft::importer::btcpp
