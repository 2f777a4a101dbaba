// compiler: plain
// error: to run on a stream, write par.on(stream)
#include <impel/execution_policy.h>

void call(CUstream_st* stream) { impel::cuda::par(stream); }
