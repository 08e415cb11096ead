# Writes to OUTPUT a function that gives the commit of SOURCE, so that results can say what made them.
execute_process(COMMAND git --git-dir ${SOURCE}/.git --work-tree ${SOURCE} --no-optional-locks describe --always --abbrev=12 --dirty --exclude *
                OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT commit)
  set(commit unknown)
endif()
file(WRITE ${OUTPUT} "namespace skua::embedded {\nconst char* commit() { return \"${commit}\"; }\n}\n")
