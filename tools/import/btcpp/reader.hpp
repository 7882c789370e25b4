#pragma once

#include "import/inputs.hpp"
#include "import/report.hpp"
#include "import/source.hpp"

namespace graft::importer::btcpp {

/// Reads a file of format 3 or 4, and those that it includes.
[[nodiscard]] Source read(const InputFiles& inputs, Report& report);

}  // namespace graft::importer::btcpp
