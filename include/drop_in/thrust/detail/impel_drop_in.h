// When this file is on the include path, the library's namespace is `thrust`.
#pragma once
