import 'kollision/worker';
