#!/usr/bin/env node
/**
 * The `dotcade` command. This file declares the commands and their options, and each is carried out
 * by the file or folder of its name. `target.ts` opens the program that a command names, `disk.ts`
 * confines what it may read, and `output-file.ts` guards what a command writes.
 */
import { Command, CommanderError, Option } from 'commander';
import { version } from '../../../package.json';
import { oneOf } from '../../core/diagnostic.ts';
import { BUILT_INS } from '../../load/built-ins.ts';
import { RUBRICS } from '../../rubrics/index.ts';
import { VIEWS } from '../terminal/views.ts';
import { EXIT, reportFailure } from './exit.ts';
import { addFile, machineOptions, wholeNumber } from './options.ts';
import { STARTERS } from './starters.ts';
import { exitOnStuckCartridge } from './stuck-cartridge.ts';

const TARGET = oneOf([...BUILT_INS.keys(), "a program's file, folder or zip", 'a replay']);

const dotcade = new Command('dotcade')
  .description('A dot-matrix game console and workbench.')
  .version(version)
  .enablePositionalOptions()
  .exitOverride()
  .configureOutput({ outputError: (text, write) => write(`${text.trim().replace('\n', ' ')}\n`) });

// Each command is imported when it is used, so that none is slowed by loading the others.
machineOptions(dotcade.command('play'))
  .description('play in the terminal')
  .argument('<target>', TARGET)
  .option('--record <file>', 'on quitting, save the last run as a .dotplay replay')
  .addOption(new Option('--view <how>', 'how to draw the screen').choices(VIEWS))
  .action(async (target, options) => (await import('./play.ts')).play(target, options));

machineOptions(dotcade.command('run'))
  .description('run headless, as fast as it can')
  .argument('<target>', TARGET)
  .option('--for <time>', 'stop at this emulated time, such as 300ms, 2s or 5m')
  .option('--keys <script>', 'press controls at these times: "300ms:up 1s:left+500ms"')
  .option('--bot', "let the game's own bot play")
  .option('--no-stdin', 'give the program no input, and leave standard input alone')
  .option('--png <file>', 'save the last picture')
  .option('--gif <file>', 'save the whole run as a GIF')
  .option('--record <file>', 'save the run as a .dotplay replay')
  .option('--scale <n>', 'pixels a dot in saved pictures', wholeNumber('--scale', 1, 16))
  .option('--write', 'save the files that the program writes, in its folder')
  .option('--json', 'print only the result, as JSON')
  .action(async (target, options) => (await import('./run.ts')).run(target, options));

machineOptions(dotcade.command('export'))
  .description('write one self-contained playable page')
  .argument('<target>', TARGET)
  .argument('<file.html>', 'the page to write')
  .action(async (...args) => (await import('./export.ts')).exportGame(args[0], args[1], args[2]));

dotcade
  .command('check')
  .description('grade one program, or a whole class')
  .argument('<rubric>', oneOf(['a folder of cases', "a rubric's file", ...RUBRICS.keys()]))
  .argument('<submission...>', "a program's file, folder or zip, or a class's folder or zip")
  .option('--html <file>', 'write a page with the evidence, where a grader settles reviews')
  .option('--open', 'open that page (report.html unless named), and serve the workbench for it')
  .option('--csv <file>', 'write a table of the scores, for a spreadsheet')
  .option(
    '--gradebook <file>',
    'write a CSV that Canvas, Moodle, Blackboard or Brightspace imports',
  )
  .option(
    '--roster <file>',
    "the site's exported gradebook: it gives ids, and who handed in nothing",
  )
  .option(
    '--column <name>',
    "the gradebook's name for the assignment (default: the rubric's title)",
  )
  .option('--due <time>', 'mark work that came after this time, such as 2027-03-01T23:59')
  .option('--gradescope <file>', "write Gradescope's results.json, or for a class a .zip of them")
  .option('--junit <file>', 'write JUnit XML')
  .option('--json', 'print only the results, as JSON')
  .option('--decisions <file>', 'apply decisions saved from the page; may be repeated', addFile)
  .option('--show-hidden', 'say why hidden checks failed, in feedback too')
  .option('--class', 'each folder or zip holds one entry for each student')
  .addOption(new Option('--single', 'each folder or zip is one submission').conflicts('class'))
  .option(
    '--pass-mark <percent>',
    'exit with 1 if a score is below this (default: 100 for one submission, 0 for several)',
    wholeNumber('--pass-mark', 0, 100),
  )
  .option(
    '--jobs <n>',
    'grade this many at once (default: every core)',
    wholeNumber('--jobs', 1, 256),
  )
  .option(
    '--timeout <seconds>',
    'leave a submission for review if it takes longer than this',
    wholeNumber('--timeout', 1, 86_400),
    300,
  )
  .option('--app <address>', 'open replays in a published copy of the app')
  .action(async (...args) => (await import('./check/launch.ts')).launch(args[0], args[1], args[2]));

dotcade
  .command('new')
  .description('write a starter')
  .argument('<kind>', oneOf([...STARTERS.keys()]))
  .argument('<folder>', 'where to write it')
  .action(async (kind, folder) => {
    const commands = dotcade.commands.map((command) => command.name());
    (await import('./new.ts')).writeStarter(kind, folder, commands);
  });

// Its arguments are in MARS's style, so it reads them itself.
dotcade
  .command('mars')
  .description('stand in for java -jar Mars.jar')
  .argument('[args...]', "MARS's options and files")
  .helpOption(false)
  .allowUnknownOption()
  .action(async () => {
    const args = process.argv.slice(process.argv.indexOf('mars', 2) + 1);
    (await import('./mars/index.ts')).mars(args);
  });

machineOptions(dotcade)
  .argument('[target]', `${TARGET}; without one, the shelf opens`)
  .option('--port <n>', 'serve on this port, or the next free one', wholeNumber('--port', 0, 65535))
  .option('--no-open', 'do not open the browser')
  .action(async (target, options) => (await import('./serve.ts')).serve(target, options));

// EPIPE means that a reader such as `head` has closed the pipe, which is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  process.exit(error.code === 'EPIPE' ? EXIT.ok : reportFailure(error));
});

exitOnStuckCartridge();

dotcade.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && EXIT.usage;
  else process.exitCode = reportFailure(error);
});
