### Lo que una rotación puede rechazar.

error-rotation-channel-busy = Este canal ya tiene una rotación; termínala o usa otro canal.
error-rotation-unknown-rotation = Esa rotación ya terminó; empieza una nueva.
error-rotation-unknown-order = No hay ningún orden personalizado llamado «{ $name }»; regístralo con `Builder::rotation_order`.

error-turn-not-seated = { $player } no está en esta rotación; primero tiene que unirse.
error-turn-already-seated = { $player } ya está en esta rotación.
error-turn-cannot-be-appointed = { $player } está ausente, tiene un rol fijo o está descansando; designa a alguien que esté jugando.
error-turn-not-a-rotating-role = Ningún rol rotativo se llama «{ $name }»; indica uno que figure en las reglas.
error-turn-no-team = Aún no hay equipos; indica uno para que { $player } se una.
error-turn-too-many-players = La rotación llegó a su límite de { $limit } jugadores.
error-turn-too-many-teams = La rotación llegó a su límite de { $limit } equipos; únete a uno de ellos.
error-turn-order-not-attached = Esta rotación usa el orden personalizado «{ $name }»; vincúlalo después de cargarla.
error-turn-wrong-order = Las reglas no nombran el orden personalizado «{ $name }»; vincula el que nombran.
error-turn-secret-too-large = El secreto del turno supera el límite de { $limit } bytes; guarda menos en él.

error-rules-not-json = La configuración no es JSON válido: { $reason }.
error-rules-config-too-large = La configuración supera el límite de { $limit } bytes.
error-rules-invalid = El valor de `{ $key }` no es válido; corrígelo.
error-rules-missing-count = Falta `roles[{ $index }].count`: con varios roles, da a «{ $role }» una cantidad, como 1, o -1 para todos los demás.
error-rules-repeated-role = `roles[{ $index }].name` repite «{ $role }»; cada rol necesita su propio nombre.
error-rules-second-rest-role = `roles[{ $index }].count` hace de «{ $role }» un segundo rol para el resto; solo un rol puede tener la cantidad -1 o un asterisco.
error-rules-repeated-player = `players` incluye a { $player } más de una vez; cada jugador tiene un solo lugar.
error-rules-unknown-player = { $player } recibe una puntuación o el primer turno, pero no está en `players`.
error-rules-no-team = { $player } no tiene equipo y estas reglas rotan por equipos; incluye a cada jugador en un equipo.
error-rules-too-many-players = `players` supera el límite de { $limit }.
error-rules-too-many-teams = Hay más equipos que el límite de { $limit }.
