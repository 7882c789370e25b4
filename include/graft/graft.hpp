// What a game needs: the registry, the world and the types they use. Overlays add <graft/observer.hpp>,
// editors <graft/compile.hpp>, and the debugger <graft/debug.hpp>.
#pragma once

#include <graft/registry.hpp>
#include <graft/version.hpp>
#include <graft/world.hpp>
