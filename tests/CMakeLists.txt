find_package(GTest REQUIRED)
include(GoogleTest)
palestra_add_folders()
