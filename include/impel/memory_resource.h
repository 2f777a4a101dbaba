// Memory resources, their allocator, and the pools.
#pragma once

#include "memory/mr/allocator.h"
#include "memory/mr/fancy_pointer_resource.h"
#include "memory/mr/new.h"
#include "memory/mr/polymorphic_adaptor.h"
#include "memory/mr/pool.h"
#include "memory/mr/sync_pool.h"
#include "memory/mr/tls_pool.h"
#include "memory/system_memory.h"
