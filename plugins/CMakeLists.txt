# Each plugin builds where its package is found, and installs beside the library.
