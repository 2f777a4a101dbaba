// compiler: plain
// error: these roles make no form
#include <impel/dispatch/entry.h>

IMPEL_NAMESPACE_BEGIN
IMPEL_ALGORITHM(unclosed, {role::start, role::output}){};
IMPEL_NAMESPACE_END
