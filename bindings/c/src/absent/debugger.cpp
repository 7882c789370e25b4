// A build without graft::debug has the same functions, and each says so.
#include "errors.hpp"

namespace {

graft_error lacks_debugger() {
    return graft::c::fail(GRAFT_UNSUPPORTED, "this build of Graft has no debugger");
}

}  // namespace

graft_error graft_debugger_start(graft_world* /*world*/, const graft_debugger_options* /*options*/) {
    return lacks_debugger();
}

graft_error graft_debugger_stop(graft_world* /*world*/) {
    return lacks_debugger();
}

graft_error graft_debugger_url(graft_world* /*world*/, graft_agent /*agent*/, const char** /*url*/) {
    return lacks_debugger();
}

graft_error graft_debugger_record(graft_world* /*world*/, graft_agent /*agent*/) {
    return lacks_debugger();
}

graft_error graft_debugger_recording(graft_world* /*world*/, graft_agent /*agent*/, const char** /*text*/) {
    return lacks_debugger();
}

graft_error graft_debugger_serve(graft_world* /*world*/) {
    return lacks_debugger();
}
