#pragma once

#include "engine/events/mailbox.hpp"
#include "language/schema/value_json.hpp"
#include "types/catalog.hpp"
#include "world/save/packer.hpp"
#include "world/save/saved_value.hpp"

namespace graft::detail {

/// Adds fields to an agent's open map.
void write_mail(const Mailbox& mail, Packer& agent);

/// `lose(why)` is told of each field that cannot be read.
[[nodiscard]] Mailbox read_mail(SavedValue agent, const Catalog& catalog, const ReadRules& rules,
                                const std::function<void(std::string)>& lose);

}  // namespace graft::detail
