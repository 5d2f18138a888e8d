#include "cli/command.h"

extern const Command list_command;
extern const Command inspect_command;
extern const Command train_command;
extern const Command study_command;
extern const Command predict_command;
extern const Command export_command;
extern const Command picture_command;
extern const Command trace_command;
extern const Command worksheet_command;
extern const Command assign_command;
extern const Command key_command;
extern const Command mark_command;
extern const Command lesson_command;
extern const Command publish_command;

/* clang-format off */
const Command *const commands[] = {
  &list_command,
  &inspect_command,
  &train_command,
  &study_command,
  &predict_command,
  &export_command,
  &picture_command,
  &trace_command,
  &worksheet_command,
  &assign_command,
  &key_command,
  &mark_command,
  &lesson_command,
  &publish_command,
  NULL,
};
/* clang-format on */
