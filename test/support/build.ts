import { execSync } from 'node:child_process';

/** The command and the page are tested as they ship, so every test run builds them first. */
export default function build() {
  execSync('npm run --silent build', {
    stdio: 'inherit',
    env: { ...process.env, NODE_ENV: 'production' },
  });
}
