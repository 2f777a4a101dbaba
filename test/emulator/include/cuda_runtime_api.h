// Stands in for the CUDA toolkit's header of this name.
#pragma once

#include "emulator.h"
#include "emulator/runtime_api.h"

#define CUDART_VERSION 13000
#define CUDART_CB

namespace emulator::detail {

inline const bool cuda_selected = select_architecture(vendor::nvidia, 32);

}  // namespace emulator::detail
