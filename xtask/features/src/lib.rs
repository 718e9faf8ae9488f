//! Has no code. Its manifest turns on features of dependencies.
