include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(graft_data_dir ${CMAKE_INSTALL_DATADIR}/graft)
set(graft_config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/graft)

# graft_set_rpath(FOLDER TARGET...): from FOLDER, they find Graft's shared libraries wherever the whole is moved.
function(graft_set_rpath folder)
    if(BUILD_SHARED_LIBS AND UNIX)
        file(RELATIVE_PATH to_libraries ${folder} ${CMAKE_INSTALL_FULL_LIBDIR})
        set_property(TARGET ${ARGN} APPEND PROPERTY INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_libraries})
    endif()
endfunction()

install(TARGETS graft EXPORT graft INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/graft TYPE INCLUDE)
graft_set_rpath(${CMAKE_INSTALL_FULL_LIBDIR} graft)

if(GRAFT_BUILD_DEBUGGER)
    install(TARGETS graft_debug EXPORT graft)
    install(FILES src/studio/page/vendor/jsonc-parser/LICENSE.md DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/graft
            RENAME copyright.jsonc-parser)
    graft_set_rpath(${CMAKE_INSTALL_FULL_LIBDIR} graft_debug)
endif()

if(GRAFT_BUILD_C_API)
    # The component is all that a C program needs.
    install(TARGETS graft_c EXPORT graft COMPONENT c INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY bindings/c/include/graft TYPE INCLUDE COMPONENT c)
    install(DIRECTORY bindings/c/example DESTINATION ${graft_data_dir}/bindings/c COMPONENT c)
    graft_set_rpath(${CMAKE_INSTALL_FULL_LIBDIR} graft_c)
    file(RELATIVE_PATH graft_pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
    configure_file(bindings/c/graft.pc.in graft.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/graft.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT c)
endif()

if(GRAFT_BUILD_TOOLS)
    install(TARGETS graft_cli EXPORT graft)
    install(TARGETS graft-demo)
    graft_set_rpath(${CMAKE_INSTALL_FULL_BINDIR} graft_cli graft-demo)
endif()

install(DIRECTORY schemas DESTINATION ${graft_data_dir})
if(PROJECT_IS_TOP_LEVEL)
    # Laid out as in the repository, so that links and "$schema" paths hold.
    install(DIRECTORY docs trees DESTINATION ${graft_data_dir})
    install(DIRECTORY tools/examples DESTINATION ${graft_data_dir}/tools PATTERN build EXCLUDE)
    install(FILES CHANGELOG.md LICENSE README.md DESTINATION ${graft_data_dir})
endif()
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/graft RENAME copyright)

get_target_property(graft_type graft TYPE)
install(EXPORT graft NAMESPACE graft:: FILE graft-targets.cmake DESTINATION ${graft_config_dir})
configure_package_config_file(cmake/graft-config.cmake.in graft-config.cmake INSTALL_DESTINATION ${graft_config_dir}
                              PATH_VARS graft_data_dir)
write_basic_package_version_file(graft-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/graft-config.cmake ${PROJECT_BINARY_DIR}/graft-config-version.cmake
        DESTINATION ${graft_config_dir})
