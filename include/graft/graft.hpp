// Everything a game needs: the registry, the world and the types they use.
#pragma once

#include <graft/registry.hpp>
#include <graft/version.hpp>
#include <graft/world.hpp>
