# What `cmake --install` copies. Run as a script, it installs the default model.
set(model en_core_web_md)

if(MEMX_INSTALLING_MODEL)
  # Converted afresh, so that the file suits this very program and the publisher's own files can stay behind.
  set(staging ${MEMX_BUILD_FOLDER}/model-staging)
  execute_process(COMMAND ${CMAKE_COMMAND} -E env MEMX_MODELS=${staging}
                          ${MEMX_BUILD_FOLDER}/memx models add --config /dev/null --quiet ${MEMX_MODEL} ${model}
                  RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "There is no model to install. Get it with `memx models pull`, or configure with "
                        "-DMEMX_MODEL=DIR to name its folder, or with -DMEMX_MODEL= to do without.")
  endif()
  file(GLOB files ${staging}/${model}/*.memx ${staging}/${model}/LICENSE*)
  file(INSTALL ${files} ${staging}/${model}/memx-manifest.txt ${staging}/${model}/meta.json
               ${staging}/${model}/config.cfg
       DESTINATION ${CMAKE_INSTALL_PREFIX}/share/memx/models/${model})
  file(REMOVE_RECURSE ${staging})
  return()
endif()

# Settled now, since the installation may run as another user.
if(NOT "$ENV{MEMX_MODELS}" STREQUAL "")
  set(models $ENV{MEMX_MODELS})
elseif(NOT "$ENV{XDG_DATA_HOME}" STREQUAL "")
  set(models $ENV{XDG_DATA_HOME}/memx/models)
else()
  set(models $ENV{HOME}/.local/share/memx/models)
endif()
set(MEMX_MODEL ${models}/${model} CACHE PATH "The folder of ${model} to install with the program; empty for none")

# The program looks for its model in ../share, so these two folders are fixed.
install(TARGETS memx DESTINATION bin)
if(MEMX_MODEL)
  install(CODE "set(MEMX_INSTALLING_MODEL ON)
                set(MEMX_MODEL [[${MEMX_MODEL}]])
                set(MEMX_BUILD_FOLDER [[${PROJECT_BINARY_DIR}]])
                include([[${CMAKE_CURRENT_LIST_FILE}]])")
endif()

install(DIRECTORY man/ DESTINATION share/man/man1)
install(FILES completions/memx.bash DESTINATION share/bash-completion/completions RENAME memx)
install(FILES completions/memx.fish DESTINATION share/fish/vendor_completions.d)
install(FILES completions/_memx DESTINATION share/zsh/site-functions)
install(FILES README.md LICENSE DESTINATION share/doc/memx)
install(DIRECTORY docs examples DESTINATION share/doc/memx USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)
