// Thrust's tools for writing macros.
#pragma once

#define THRUST_PP_EXPAND(tokens) tokens
#define THRUST_PP_EXPAND_ARGS(...) __VA_ARGS__

#define IMPEL_PP_QUOTE(...) #__VA_ARGS__
#define THRUST_PP_STRINGIZE(...) IMPEL_PP_QUOTE(__VA_ARGS__)

#define IMPEL_PP_PASTE(a, b) a##b
#define THRUST_PP_CAT2(a, b) IMPEL_PP_PASTE(a, b)
#define THRUST_PP_CAT3(a, b, c) THRUST_PP_CAT2(THRUST_PP_CAT2(a, b), c)
#define THRUST_PP_CAT4(a, b, c, d) THRUST_PP_CAT2(THRUST_PP_CAT3(a, b, c), d)
#define THRUST_PP_CAT5(a, b, c, d, e) THRUST_PP_CAT2(THRUST_PP_CAT4(a, b, c, d), e)
