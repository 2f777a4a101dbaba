// <thrust/detail/reference_forward_declaration.h>
#pragma once

#include "common.h"
