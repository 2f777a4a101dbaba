// Stands in for HIP's header of this name: textures over linear memory, as rocPRIM binds them.
#pragma once

#include "hip_runtime_api.h"

enum hipResourceType { hipResourceTypeLinear };
enum hipTextureReadMode { hipReadModeElementType };

struct hipChannelFormatDesc {};

struct hipTextureDesc {
  hipTextureReadMode readMode;
};

struct hipResourceDesc {
  hipResourceType resType;
  struct {
    struct {
      void* devPtr;
      hipChannelFormatDesc desc;
      std::size_t sizeInBytes;
    } linear;
  } res;
};

using hipTextureObject_t = const void*;

template <class T>
hipChannelFormatDesc hipCreateChannelDesc() {
  return {};
}

inline hipError_t hipCreateTextureObject(hipTextureObject_t* texture,
                                         const hipResourceDesc* resource,
                                         const hipTextureDesc* /*reading*/, const void* /*view*/) {
  *texture = resource->res.linear.devPtr;
  return hipSuccess;
}

inline hipError_t hipDestroyTextureObject(hipTextureObject_t /*texture*/) { return hipSuccess; }

template <class T>
T tex1Dfetch(hipTextureObject_t texture, int index) {
  return static_cast<const T*>(texture)[index];
}
