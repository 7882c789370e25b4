#pragma once

#include <graft/graft.h>
#include <graft/node_definition.hpp>

namespace graft::c {

/// Gives the definition its hooks, its state and its memory. Its `user` then holds those of the type, which
/// is released with it only after adopt_user().
void add_hooks(NodeDefinition& definition, const graft_node_type& type);
void adopt_user(const NodeDefinition& definition);

/// The declared params of the type of that node.
[[nodiscard]] const std::vector<ParamDefinition>& declared_params(const NodeView& node);

}  // namespace graft::c
