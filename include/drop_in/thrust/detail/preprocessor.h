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

#define THRUST_PP_HEAD(first, ...) first
#define THRUST_PP_TAIL(first, ...) __VA_ARGS__
#define THRUST_PP_EMPTY()
#define THRUST_PP_COMMA() ,

// A test makes a comma appear or not, which moves the answer into second place.
#define IMPEL_PP_SECOND_OF(first, second, ...) second
#define IMPEL_PP_SECOND(...) IMPEL_PP_SECOND_OF(__VA_ARGS__, )
#define IMPEL_PP_IS_ZERO_0 ~, 0
#define THRUST_PP_BOOL(number) IMPEL_PP_SECOND(THRUST_PP_CAT2(IMPEL_PP_IS_ZERO_, number), 1)

#define IMPEL_PP_CHOOSE_0(yes, no) no
#define IMPEL_PP_CHOOSE_1(yes, no) yes
#define THRUST_PP_IIF(bit, yes, no) THRUST_PP_CAT2(IMPEL_PP_CHOOSE_, bit)(yes, no)
#define THRUST_PP_IF(number, yes, no) THRUST_PP_IIF(THRUST_PP_BOOL(number), yes, no)
#define THRUST_PP_COMMA_IF(number) THRUST_PP_IF(number, THRUST_PP_COMMA, THRUST_PP_EMPTY)()

#define IMPEL_PP_64TH(_1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, _16, _17, \
                      _18, _19, _20, _21, _22, _23, _24, _25, _26, _27, _28, _29, _30, _31, _32,  \
                      _33, _34, _35, _36, _37, _38, _39, _40, _41, _42, _43, _44, _45, _46, _47,  \
                      _48, _49, _50, _51, _52, _53, _54, _55, _56, _57, _58, _59, _60, _61, _62,  \
                      _63, chosen, ...)                                                           \
  chosen
#define IMPEL_PP_PLACES(...)                                                                       \
  IMPEL_PP_64TH(__VA_ARGS__, 63, 62, 61, 60, 59, 58, 57, 56, 55, 54, 53, 52, 51, 50, 49, 48, 47,   \
                46, 45, 44, 43, 42, 41, 40, 39, 38, 37, 36, 35, 34, 33, 32, 31, 30, 29, 28, 27,    \
                26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, \
                4, 3, 2, 1, 0)

// One place holds no argument if `()` after it calls a macro before it, and yet it neither starts
// with a parenthesis nor is itself a macro that makes a comma.
#define IMPEL_PP_MAKE_COMMA(...) ,
#define IMPEL_PP_IS_EMPTY_1112 ~, 0
#define IMPEL_PP_SIGNS(...)                                                                        \
  THRUST_PP_CAT5(IMPEL_PP_IS_EMPTY_, IMPEL_PP_PLACES(__VA_ARGS__),                                 \
                 IMPEL_PP_PLACES(IMPEL_PP_MAKE_COMMA __VA_ARGS__), IMPEL_PP_PLACES(__VA_ARGS__()), \
                 IMPEL_PP_PLACES(IMPEL_PP_MAKE_COMMA __VA_ARGS__()))

/// The number of arguments, from 0 to 62.
#define THRUST_PP_ARITY(...) \
  IMPEL_PP_SECOND(IMPEL_PP_SIGNS(__VA_ARGS__), IMPEL_PP_PLACES(__VA_ARGS__))
#define THRUST_PP_IS_VARIADIC_NULLARY(...) THRUST_PP_IF(THRUST_PP_ARITY(__VA_ARGS__), 0, 1)

/// Calls the macro whose name is `prefix` and the number of arguments.
#define THRUST_PP_DISPATCH(prefix, ...) \
  THRUST_PP_CAT2(prefix, THRUST_PP_ARITY(__VA_ARGS__))(__VA_ARGS__)

// Each number's neighbours, from 0 to 32.
#define IMPEL_PP_AROUND_0 0, 1
#define IMPEL_PP_AROUND_1 0, 2
#define IMPEL_PP_AROUND_2 1, 3
#define IMPEL_PP_AROUND_3 2, 4
#define IMPEL_PP_AROUND_4 3, 5
#define IMPEL_PP_AROUND_5 4, 6
#define IMPEL_PP_AROUND_6 5, 7
#define IMPEL_PP_AROUND_7 6, 8
#define IMPEL_PP_AROUND_8 7, 9
#define IMPEL_PP_AROUND_9 8, 10
#define IMPEL_PP_AROUND_10 9, 11
#define IMPEL_PP_AROUND_11 10, 12
#define IMPEL_PP_AROUND_12 11, 13
#define IMPEL_PP_AROUND_13 12, 14
#define IMPEL_PP_AROUND_14 13, 15
#define IMPEL_PP_AROUND_15 14, 16
#define IMPEL_PP_AROUND_16 15, 17
#define IMPEL_PP_AROUND_17 16, 18
#define IMPEL_PP_AROUND_18 17, 19
#define IMPEL_PP_AROUND_19 18, 20
#define IMPEL_PP_AROUND_20 19, 21
#define IMPEL_PP_AROUND_21 20, 22
#define IMPEL_PP_AROUND_22 21, 23
#define IMPEL_PP_AROUND_23 22, 24
#define IMPEL_PP_AROUND_24 23, 25
#define IMPEL_PP_AROUND_25 24, 26
#define IMPEL_PP_AROUND_26 25, 27
#define IMPEL_PP_AROUND_27 26, 28
#define IMPEL_PP_AROUND_28 27, 29
#define IMPEL_PP_AROUND_29 28, 30
#define IMPEL_PP_AROUND_30 29, 31
#define IMPEL_PP_AROUND_31 30, 32
#define IMPEL_PP_AROUND_32 31, 33
#define IMPEL_PP_FIRST(...) THRUST_PP_HEAD(__VA_ARGS__)
#define THRUST_PP_DEC(number) IMPEL_PP_FIRST(THRUST_PP_CAT2(IMPEL_PP_AROUND_, number))
#define THRUST_PP_INC(number) IMPEL_PP_SECOND(THRUST_PP_CAT2(IMPEL_PP_AROUND_, number))
