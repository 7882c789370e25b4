# Copies the frozen release RELEASE to the folder COPY, and applies upgrades/RELEASE/*.patch to the copy.
# usage: cmake -DRELEASE=1.0 -DCOPY=FOLDER -P upgrade.cmake
find_package(Git REQUIRED)
file(REMOVE_RECURSE ${COPY})
file(COPY ${CMAKE_CURRENT_LIST_DIR}/${RELEASE}/ DESTINATION ${COPY})
file(GLOB patches ${CMAKE_CURRENT_LIST_DIR}/upgrades/${RELEASE}/*.patch)
foreach(patch IN LISTS patches)
    # Inside a repository, git would read the patch's paths from that repository's root.
    execute_process(COMMAND ${CMAKE_COMMAND} -E env GIT_DIR=none ${GIT_EXECUTABLE} apply ${patch}
                    WORKING_DIRECTORY ${COPY} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
