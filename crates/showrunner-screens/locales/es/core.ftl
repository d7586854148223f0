### A model wrote this Spanish. No native speaker has reviewed it.

language-name = Español

refresh = Actualizar
back = Volver
previous = Anterior
next = Siguiente
newer = Más recientes
older = Más antiguos
retry = Reintentar
skip = Omitir
none = Ninguno
players = { $count ->
    [one] { $count } jugador
   *[other] { $count } jugadores
  }
list-more = y { $count } más
list-and = { $others } y { $last }
duration-s = { $seconds } s
duration-min = { $minutes } min
duration-min-s = { $minutes } min { $seconds } s
duration-h = { $hours } h
duration-h-min = { $hours } h { $minutes } min
unworded = El bot aún no tiene palabras para esto. Quien lo mantiene debería actualizarlo.

## Refusals

fault-stale = Eso ya no está vigente, así que no cambió nada. Ábrelo de nuevo.
fault-malformed = Eso no se pudo leer, así que no cambió nada. Inténtalo de nuevo.
fault-host-only = Solo un anfitrión puede hacer eso.
fault-host-only-by-rule = Solo un anfitrión puede hacer eso: hace falta { $rule }.
fault-unknown-command = No hay ningún comando llamado { $name }.
fault-unknown-option = Ese comando no tiene ninguna opción llamada { $name }.
fault-empty-form = El formulario llegó vacío, así que no cambió nada: la biblioteca del bot no puede leer este tipo de formulario. Usa { COMMAND("swap") }, cuyo panel funciona en todas partes.
fault-no-files = Este bot no puede leer archivos adjuntos.
fault-file-too-large = Ese archivo es demasiado grande: el límite es de { $bytes } bytes.

## For a front end to use

front-end-host-permissions = Gestionar roles o Gestionar canales
front-end-outside-guild = Usa esto en un servidor.
front-end-misplaced = Eso era para otra persona, así que no cambió nada.
front-end-no-downloader = Este bot no puede leer archivos adjuntos. Quien lo mantiene puede permitirlo con `{ $method }`.
front-end-file-refused = No se pudo adjuntar el archivo. El bot necesita aquí el permiso Adjuntar archivos.

## The guild's language

command-game-language = idioma-del-juego
    .description = Elige el idioma de los mensajes públicos de los juegos
language-title =
    ## Idioma
    Los mensajes públicos de los juegos están en **{ $language }**. Las pantallas privadas siguen el idioma de cada miembro, si el bot lo tiene.
language-pick = Elige un idioma

swap-called = { $swap ->
    [marooning] desembarco
   *[other] intercambio { $swap }
  }
    .first = { $swap ->
        [marooning] Desembarco
       *[other] Intercambio { $swap }
      }
