#include "command.h"

extern const Command list_command;
extern const Command inspect_command;
extern const Command train_command;
extern const Command predict_command;
extern const Command picture_command;

/* clang-format off */
const Command *const commands[] = {
  &list_command,
  &inspect_command,
  &train_command,
  &predict_command,
  &picture_command,
  NULL,
};
/* clang-format on */
