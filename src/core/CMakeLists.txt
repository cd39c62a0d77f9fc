palestra_add_folders()
