### The backlog, and whatever is held up.

command-backlog = pendientes
    .description = Mira qué está detenido, y reinténtalo, omítelo o cancélalo
backlog-title = ## Pendientes
backlog-empty = No hay nada detenido.
backlog-incomplete = Los mensajes sin enviar aparecerán cuando se aparten los dañados.
backlog-waiting = **{ $name }**: { $count } en espera{ $is_aside ->
    [yes] , mientras lo demás sigue
   *[no] {""}
  }
backlog-avalon = Avalon en { $channel }
backlog-rotation = La rotación de { $channel }
backlog-avalon-timer = Los temporizadores de Avalon en { $channel }
backlog-avalon-player = Los resultados de Avalon de { $player }
backlog-avalon-totals = Los resultados de Avalon del servidor
backlog-tribe-roles = Roles de las tribus
backlog-notices = Avisos sobre intercambios
backlog-swap = { swap-called.first }
backlog-ceremony = La ceremonia del { swap-called }
backlog-draft = La selección del { swap-called }
backlog-late-pick = La elección fuera de plazo en la selección del { swap-called }
backlog-draw = El sorteo verificable del { swap-called }
backlog-planned = El intercambio programado que ya toca
backlog-events = Las reacciones del propio bot a los juegos
backlog-castlists = Los elencos y su historial
backlog-templates = Las plantillas guardadas
backlog-settings = Los ajustes de este servidor
backlog-messages = { $name }: mensajes sin enviar
backlog-queue = Mensajes sin enviar
backlog-bookkeeping = Las notas internas del bot
backlog-end-rotation = Terminar la rotación
backlog-damaged =
    {""}**{ $name }**
    Su registro está dañado. Quien administra el bot puede restaurar una copia de seguridad, o puedes seguir sin él.
    -# { $key }
backlog-hint = O un anfitrión puede apartarlo con { COMMAND("backlog") }.
    .without = O quien administra el bot puede apartarlo.
backlog-set-aside = Apartar
backlog-yes-set-aside = Sí, apartarlo
backlog-set-aside-question =
    ## ¿Apartar esto?
    {""}**{ $name }**
    { $loss ->
        [everything] Todo eso empieza de cero. Pide antes una copia de seguridad a quien administra el bot.
        [swap] Si el intercambio está en curso, termina donde está. Los roles que ya cambió se quedan así.
        [receipt] El sorteo se cancela si aún está en espera, y su comprobante se pierde.
        [game] La partida termina y su canal queda libre. Los roles que dio se mantienen.
        [messages] Esos mensajes no se envían y esos cambios de rol no se hacen.
        [nothing] No se pierde nada: se reconstruye a partir de los demás registros.
       *[other] El bot sigue sin ello.
      }
    -# Lo que no se puede reconstruir se conserva para quien administra el bot.

trouble-panicked = Falló el código del propio bot. Quien lo administra lo verá en su registro de actividad.
trouble-unanswered = El bot no recibe respuesta.
trouble-unreadable = No se puede leer un registro guardado. { COMMAND("backlog") } muestra los que están dañados.
trouble-since = Empezó { $since }.
trouble-waits = Espera a un anfitrión.
trouble-in-flight = El bot sigue esperando.
trouble-next = { $failures ->
    [one] Falló un intento.
   *[other] Fallaron { $failures } intentos.
  } Próximo intento { $next }.
trouble-ceremony = Detenido. { $trouble }
