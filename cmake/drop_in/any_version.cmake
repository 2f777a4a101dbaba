# Takes every request. After a refusal here find_package would quietly go on to the real package,
# so impel_check_version refuses later, with a reason.

set(PACKAGE_VERSION_COMPATIBLE TRUE)
set(PACKAGE_VERSION_EXACT TRUE)
