### Llegar desde CastBot, y volver.

import-help =
    ## Llegar desde CastBot
    Usa { COMMAND("season import") } de nuevo y adjunta el archivo de CastBot de este servidor. Solo quien creó CastBot puede exportarlo, así que tendrás que pedírselo. Si tienes tu propia copia de CastBot, adjunta su playerData.json.
import-without-file = **¿No tienes el archivo?** Puedes empezar sin él. Usa { COMMAND("season add-tribe") } con cada tribu, y quien tenga su rol quedará en ella. Solo se quedan atrás los elencos pasados, los puestos y los datos de las fichas.
import-other-server = Ese archivo no tiene nada de este servidor. Usa { COMMAND("season import") } sin archivo para ver cómo conseguir uno, o cómo empezar sin él.
import-done = ## ✅ Importado de CastBot
import-nothing-new =
    ## Nada nuevo
    Todo lo que hay en ese archivo ya está aquí.
import-castlists = **Elencos:** { $names }
import-missing = Falta
import-ambiguous = Para revisar
import-skipped = Omitido
import-recovered = Recuperado
import-inferred = Deducido del archivo

error-import = No se importó nada. { $reason }
note-topic-tribe = La tribu «{ $key }»
note-topic-player = El jugador «{ $key }»
note-topic-placed-player = El jugador con puesto «{ $key }»
note-topic-timezone-role = El rol de zona horaria «{ $key }»
note-topic-castlist = El elenco «{ $key }»
note-topic-season = La temporada «{ $key }»
note-not-an-id = { $subject } se omitió: eso no es un id de Discord.
note-not-an-object = { $subject } se omitió: sus datos no son un objeto.
note-unreadable = { $subject } tiene «{ $value }» en { $field }, que no se puede leer y se omitió.
note-cut = { $subject } tenía demasiado texto en { $field }, que se recortó a { $limit } caracteres.
note-too-many-vanity-roles = { $subject } conservó solo { $limit } roles decorativos.
note-archived-and-in-play = { $subject } está archivada y en juego a la vez, así que su archivo histórico muestra a los miembros de hoy.
note-older-placements = { $subject } guardaba sus puestos en un formato antiguo, y se recuperaron.
note-not-made-active = { $subject } no se puso en el elenco activo, que ha cambiado desde entonces; añádela a mano.
note-unknown-castlist = { $subject } nombra el elenco «{ $name }», que ya no existe.
note-stale-field = { $subject } tiene un campo obsoleto que nombra «{ $name }»; se siguió su castlistIds.
note-several-castlists = { $subject } tiene campos que encajan con { $count } elencos, y se puso en todos.
note-misplaced = { $subject } («{ $name }») estaba guardado donde CastBot nunca miraba, y se recuperó.
note-rebuilt = { $subject } («{ $name }») se reconstruyó a partir del nombre que lleva su id.
note-nearly-default = { $subject } no es exactamente «default», así que no es el elenco activo.
note-unknown-season = { $subject } no figura en el archivo, y se conservó con su id.
note-no-members = El archivo de CastBot no dice quién está en cada tribu, ni los nombres, pronombres y zonas horarias de los jugadores; impórtalo de nuevo con la lista de miembros para añadirlos.
note-no-roles = Los pronombres son nombres de roles; importa de nuevo con los roles para añadirlos.
note-several-tribes = Miembros con roles de varias tribus activas, que quedaron sin tribu: { $count }.
note-secret-draft = Se omitió un borrador secreto de tribus.
note-set-aside = El elenco activo de aquí tiene otras tribus, así que el de CastBot pasó a ser «{ name-imported-castlist }».
note-no-history-exported = CastBot lee de Discord los miembros de las tribus, los nombres, los pronombres y las zonas horarias, y no guarda historial de intercambios ni de eliminaciones, así que nada de eso está en el archivo.
note-no-archives-exported = El formato de CastBot no puede guardar los miembros de un archivo histórico: mostrará a quien tenga el rol de cada tribu archivada.
note-foreign-ids-exported = CastBot y las importaciones omitirán los id que no sean de Discord.
note-no-earlier-file = Importar este archivo reemplaza todo lo que CastBot tiene del servidor. Para conservar sus zonas horarias, roles de pronombres y solicitudes, exporta de nuevo sobre el archivo de CastBot.
note-no-longer-active = { $subject } estaba activa en CastBot y aquí no está en ningún elenco, así que pasó a «Earlier Castlist».
note-reused-tribe = { $subject } está marcada como tribu anterior, pero se volvió a usar y está en juego.
note-former-tribe = { $subject } está marcada como tribu anterior, así que queda en el historial y nadie está en ella.
note-eliminated = { $subject } tiene el puesto { $place }, así que queda fuera del juego.
note-other-finish = { $subject } tiene el puesto { $place }, pero no en el elenco activo, así que sigue en el juego.
note-hosts-left-out = Anfitriones y bots con el rol de una tribu activa, que no se asignaron a ella: { $count }.
note-archives-from-roles = Tribus archivadas que recibieron a quienes tienen hoy su rol: { $count }.
note-several-timezones = Jugadores con varios roles de zona horaria, que recibieron solo una: { $count }.

error-castbot-too-large = El archivo ocupa más de { $limit } MiB; exporta los servidores de uno en uno.
error-castbot-cut-off = El archivo se corta en la línea { $line }, columna { $column }; descárgalo de nuevo.
error-castbot-foreign = El archivo no es el playerData.json de CastBot: falla en la línea { $line }, columna { $column }.
error-castbot-other-guild = El archivo no tiene nada de este servidor; usa uno que CastBot haya exportado para él.
