// Forward declarations, for a game's own headers.
#pragma once

#include <cstdint>

namespace graft {

enum class Error : std::uint8_t;
enum class Status : std::uint8_t;
enum class HaltReason : std::uint8_t;
enum class EntityId : std::uint64_t;
enum class GroupId : std::uint64_t;

struct LoadOptions;
struct SpawnOptions;
struct Ticket;
struct TreePath;
struct Vec3;
struct WorldOptions;
class AgentId;
class Allocator;
class Archive;
class Blackboard;
class Child;
class Children;
class CompileResult;
class Compiler;
class Context;
class Diagnostic;
class Diagnostics;
class Event;
class EventField;
class FileSource;
class LoadResult;
class MemoryReport;
class Observer;
class Outcome;
class Outline;
class OwnedValue;
class Profiler;
class ReloadReport;
class Result;
class Snapshot;
class Trace;
class TreeId;
class RegistryBase;
class WorldBase;

template <class T>
class Key;
template <class Entity = EntityId>
class Registry;
template <class Entity = EntityId>
class World;

namespace debug {
class Debugger;
}

namespace detail {
struct Access;
}

}  // namespace graft
