# Builds one program in one of the configurations, at <current binary folder>/<path>.
#
#   impel_add_program(<path> <configuration> SOURCES ... [OPTIONS ...] [LIBRARIES ...]
#                     [LINK_OPTIONS ...])
#
# CMake allows one C++ compiler per build, and the same .cpp files must also pass through clang++,
# nvcc and hipcc. Those three are driven by custom commands, so one build keeps every core busy.

function(impel_add_program path configuration)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;OPTIONS;LIBRARIES;LINK_OPTIONS")
  string(MAKE_C_IDENTIFIER "${path}" target)
  set(program "${CMAKE_CURRENT_BINARY_DIR}/${path}")
  set(options ${${configuration}_OPTIONS} ${arg_OPTIONS} "-I${IMPEL_INCLUDE_DIR}")
  set(libraries ${arg_LIBRARIES} ${${configuration}_LIBRARIES})
  set(link_options ${${configuration}_OPTIONS} ${arg_LINK_OPTIONS})
  if(${configuration}_COMPILER)
    impel_add_foreign_program()
  else()
    impel_add_native_program()
  endif()
endfunction()

function(impel_add_native_program)
  cmake_path(GET program PARENT_PATH folder)
  cmake_path(GET program FILENAME name)
  add_executable(${target} ${arg_SOURCES})
  target_compile_options(${target} PRIVATE ${options})
  target_link_options(${target} PRIVATE ${link_options})
  target_link_libraries(${target} PRIVATE ${libraries} Threads::Threads)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${folder}" OUTPUT_NAME "${name}"
    CXX_STANDARD ${${configuration}_STANDARD} CXX_EXTENSIONS OFF)
endfunction()

# Replaces each of `libraries` that is only an interface with its options and what it links.
function(impel_expand_interfaces)
  foreach(library IN LISTS libraries)
    get_target_property(type ${library} TYPE)
    if(type STREQUAL "INTERFACE_LIBRARY")
      foreach(part COMPILE_DEFINITIONS COMPILE_OPTIONS LINK_LIBRARIES)
        get_property(${part} TARGET ${library} PROPERTY INTERFACE_${part})
      endforeach()
      list(TRANSFORM COMPILE_DEFINITIONS PREPEND -D)
      string(REGEX REPLACE "SHELL:([^ ]+) " "\\1;" COMPILE_OPTIONS "${COMPILE_OPTIONS}")
      list(APPEND options ${COMPILE_DEFINITIONS} ${COMPILE_OPTIONS})
      list(REMOVE_ITEM libraries ${library})
      list(APPEND libraries ${LINK_LIBRARIES})
    endif()
  endforeach()
  set(options ${options} PARENT_SCOPE)
  set(libraries ${libraries} PARENT_SCOPE)
endfunction()

function(impel_add_foreign_program)
  impel_expand_interfaces()
  # hipcc turns to nvcc when it sees one, unless it is told the platform.
  set(compiler "${CMAKE_COMMAND}" -E env HIP_PLATFORM=amd "${${configuration}_COMPILER}")
  foreach(library IN LISTS libraries)
    get_target_property(folders ${library} INTERFACE_INCLUDE_DIRECTORIES)
    list(REMOVE_ITEM folders folders-NOTFOUND ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
    foreach(folder IN LISTS folders)
      list(APPEND include_options -isystem "${folder}")
    endforeach()
    set(library_dir "$<TARGET_LINKER_FILE_DIR:${library}>")
    set(link "-l:$<TARGET_LINKER_FILE_NAME:${library}>")
    if(${configuration}_COMPILE_AS STREQUAL "hip")
      set(link "-Wl,${link},-O1")  # hipcc tries to unpack any argument that ends in ".a".
    endif()
    list(APPEND link_options "-L${library_dir}" "${link}" -Xlinker "-rpath=${library_dir}")
  endforeach()

  file(MAKE_DIRECTORY "${program}.objects")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    string(REGEX MATCH "[^/]+/[^/]+$" name "${source}")
    string(MAKE_C_IDENTIFIER "${name}" object)
    set(object "${program}.objects/${object}.o")
    add_custom_command(OUTPUT "${object}"
      COMMAND ${compiler} -std=c++${${configuration}_STANDARD} ${options} ${include_options}
        -MD -MF "${object}.d" -x ${${configuration}_COMPILE_AS} -c "${source}" -o "${object}"
      DEPENDS "${source}" DEPFILE "${object}.d"
      COMMENT "Compiling ${name} for ${configuration}" VERBATIM)
    list(APPEND objects "${object}")
  endforeach()
  add_custom_command(OUTPUT "${program}"
    COMMAND ${compiler} ${objects} ${link_options} -o "${program}"
    DEPENDS ${objects} ${libraries} COMMENT "Linking ${path}" VERBATIM)
  add_custom_target(${target}_program ALL DEPENDS "${program}")
endfunction()

# Replaces the list named `variable` with one file that includes them all.
function(impel_join_sources variable path)
  set(text "")
  foreach(source IN LISTS ${variable})
    cmake_path(ABSOLUTE_PATH source)
    string(APPEND text "#include \"${source}\"  // NOLINT(bugprone-suspicious-include)\n")
  endforeach()
  file(CONFIGURE OUTPUT "${path}" CONTENT "${text}" @ONLY)
  set(${variable} "${CMAKE_CURRENT_BINARY_DIR}/${path}" PARENT_SCOPE)
endfunction()
