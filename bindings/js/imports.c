// The callbacks that JavaScript supplies. It cannot take a function's address, so it asks for each here.
#include <graft/graft.h>

#define GRAFT_IMPORT(name, result, params)                                                \
    __attribute__((import_module("graft"), import_name(#name))) result js_##name params;  \
    __attribute__((export_name("address_of_" #name))) uintptr_t address_of_##name(void) { \
        return (uintptr_t)&js_##name;                                                     \
    }

GRAFT_IMPORT(tick, graft_status, (const graft_call* call))
GRAFT_IMPORT(start, void, (const graft_call* call))
GRAFT_IMPORT(halt, void, (const graft_call* call))
GRAFT_IMPORT(end, void, (const graft_call* call))
GRAFT_IMPORT(refuses, bool, (const graft_call* call))
GRAFT_IMPORT(onLog, void, (void* user, graft_level level, const char* line))
GRAFT_IMPORT(onReload, void, (void* user, const graft_report* report))
GRAFT_IMPORT(onRemoved, void, (void* user, graft_agent agent, graft_entity entity))
GRAFT_IMPORT(readFile, bool, (void* user, const char* path, graft_bytes* contents))
GRAFT_IMPORT(release, void, (void* user))
GRAFT_IMPORT(deferred, void, (void* user))
GRAFT_IMPORT(acceptEntity, bool, (void* user, graft_entity entity))
GRAFT_IMPORT(remapTree, const char*, (void* user, const char* saved))
