test_programs += {
}
