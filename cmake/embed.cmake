# Compiles the text files of a folder into the binary, for base/embedded.h. Run as a script, it
# writes the source file.
if(CMAKE_SCRIPT_MODE_FILE)
  file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*)
  set(lookups "")
  foreach(name IN LISTS names)
    file(READ ${FOLDER}/${name} text)
    string(APPEND lookups "  if (name == \"${name}\") return R\"memx(${text})memx\"sv;\n")
  endforeach()
  file(WRITE ${OUTPUT} "#include \"base/embedded.h\"
#include <stdexcept>
#include <string>
std::string_view memx::embedded_file(std::string_view name) {
  using namespace std::literals;
${lookups}  throw std::logic_error(\"no such embedded file: \" + std::string(name));
}
")
  return()
endif()

function(memx_embed folder source_variable)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
  set(source ${PROJECT_BINARY_DIR}/embedded.cpp)
  add_custom_command(OUTPUT ${source} DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DOUTPUT=${source} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
  set(${source_variable} ${source} PARENT_SCOPE)
endfunction()
