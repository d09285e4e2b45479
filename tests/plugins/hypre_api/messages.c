#define _POSIX_C_SOURCE 200809L

#include "messages.h"

#include <stdio.h>
#include <unistd.h>

static FILE* file;
static int former_stream;

void start_listening(void) {
  file = tmpfile();
  former_stream = dup(STDERR_FILENO);
  dup2(fileno(file), STDERR_FILENO);
}

const char* stop_listening(void) {
  static char text[4096];
  dup2(former_stream, STDERR_FILENO);
  close(former_stream);
  rewind(file);
  text[fread(text, 1, sizeof text - 1, file)] = '\0';
  fclose(file);
  return text;
}
