#include "world/save/verdict.hpp"

namespace graft::detail {

void Verdict::refuse_as_corrupt(const char* what) {
    refuse(std::string{"the save is corrupt: "} + what + " is not valid");
}

}  // namespace graft::detail
