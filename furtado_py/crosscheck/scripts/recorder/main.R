# Runs a script in the global environment, one statement at a time, and logs what it does.
# Usage: Rscript main.R RECORDER_FOLDER RECORD_FOLDER. recording.py says what the record holds.
local(envir = new.env(parent = baseenv()), {
  folders <- commandArgs(trailingOnly = TRUE)
  for (part in c("record.R", "statements.R", "calls.R", "substitutes.R")) {
    sys.source(file.path(folders[1], part), environment())
  }
  record_folder <- folders[2]
  twins <- utils::read.delim(in_record("twins.tsv"))

  # A traced function has lost its byte code, and compiling it again costs more than it saves.
  compiler::enableJIT(0)
  install_substitutes()
  script <- read_script(in_record("script.R"))
  callCC(function(leave_script) {
    state$quit <- leave_script
    for (i in seq_along(script)) run_statement(script[[i]], attr(script, "srcref")[[i]])
  })
  if (file.exists(in_record("wants-variables"))) record_variables()
  log_event("end", state$line)
})
