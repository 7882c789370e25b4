#include "output.hpp"

#include <iostream>

namespace graft::cli {

ExitStatus end_output(ExitStatus status) {
    if (!std::cout.flush()) {
        std::cerr << "graft: error: cannot write to standard output\n";
        return BadInput;
    }
    return status;
}

}  // namespace graft::cli
