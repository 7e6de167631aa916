"""The known faults of R, with their proofs. Every file here but ``proof`` declares some."""
