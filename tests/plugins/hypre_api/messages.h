/* What the library writes to the standard error stream. */
#ifndef CAIRN_TESTS_HYPRE_API_MESSAGES_H
#define CAIRN_TESTS_HYPRE_API_MESSAGES_H

void start_listening(void);
/* This rank's text since then. It lasts until the next call. */
const char* stop_listening(void);

#endif
