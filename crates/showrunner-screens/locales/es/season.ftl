### Una temporada, sus elencos y su historial.

command-season = temporada
    .description = Tribus, jugadores, elencos e historial
command-season-show = ver
    .description = Muestra un elenco
command-season-show-castlist = elenco
    .description = Su nombre, como Jurado o Exconcursantes, si no es el activo
command-season-show-episode = episodio
    .description = Muestra las tribus como quedaron tras este episodio
command-season-history = historial
    .description = Muestra cada intercambio, fusión y eliminación
command-season-history-player = jugador
    .description = Muestra el recorrido de este jugador por las tribus
command-season-profile = perfil
    .description = Muestra o cambia lo que dice tu ficha del elenco
command-season-profile-pronouns = pronombres
    .description = Tal como los escribes
command-season-profile-age = edad
    .description = En años
command-season-profile-timezone = zona-horaria
    .description = Por ejemplo, America/Bogota, EST o -5
command-season-profile-player = jugador
    .description = Solo anfitriones: de quién es la ficha
command-season-profile-clear = vaciar
    .description = Quita todo lo que no indiques aquí
command-season-add-tribe = crear-tribu
    .description = Forma una tribu con quienes tienen un rol
command-season-add-tribe-role = rol
    .description = El rol de la tribu
command-season-add-tribe-emoji = emoji
    .description = Se muestra junto a su nombre
command-season-remove-tribe = quitar-tribu
    .description = Quita una tribu del elenco activo
command-season-remove-tribe-role = rol
    .description = El rol de la tribu
command-season-eliminate = eliminar
    .description = Saca a un jugador del juego sin cambiar sus roles
command-season-eliminate-player = jugador
    .description = Quién queda fuera
command-season-bring-back = reincorporar
    .description = Devuelve al juego a quien quedó fuera
command-season-bring-back-player = jugador
    .description = Quién regresa
command-season-episode = episodio
    .description = Avanza a un episodio o corrige su número
command-season-episode-number = numero
    .description = El episodio que empieza
command-season-new = nueva
    .description = Termina esta temporada y empieza la siguiente
command-season-import = importar
    .description = Trae de CastBot los elencos de este servidor
command-season-import-file = archivo
    .description = La exportación de CastBot. Omítela para ver cómo conseguirla o empezar sin ella

command-season-name-tribe = { command-season-add-tribe }
    .description = Forma una tribu
command-season-name-tribe-tribe = tribu
    .description = Cómo se llama
command-season-name-tribe-emoji = emoji
    .description = Se muestra junto a su nombre
command-season-remove-tribe-tribe = tribu
    .description = Qué tribu
command-season-add-player = asignar
    .description = Pone a un jugador en una tribu, o lo cambia a ella
command-season-add-player-player = jugador
    .description = Quién se une a ella
command-season-add-player-tribe = tribu
    .description = Qué tribu

season-ordinal = { $place }.º
season-everyone-no-tribe = El rol de todos no puede ser una tribu: da primero un rol a sus jugadores.
season-tribe-added = { $count ->
    [one] ✅ { $tribe } ya es una tribu, con { $count } jugador.
   *[other] ✅ { $tribe } ya es una tribu, con { $count } jugadores.
  }
season-tribe-named = ✅ { $tribe } ya es una tribu. Ponle jugadores con { COMMAND("season add-player") }.
season-player-added = ✅ { $player } está en { $tribe }.
season-moved = { $player } pasa a { $tribe }, cuyo rol tiene.
season-unplaced = { $player } no tiene el rol de ninguna tribu y queda sin tribu.
season-skipped = { $why }, así que no se incluyó.
season-tribe-removed = { $count ->
    [one] ✅ { $tribe } sale del elenco, lo que deja a { $count } jugador sin tribu.
   *[other] ✅ { $tribe } sale del elenco, lo que deja a { $count } jugadores sin tribu.
  }
season-out-in-place = { $count ->
    [one] ✅ { $player } queda fuera en el puesto { $place }, y el juego sigue con { $count } jugador.
   *[other] ✅ { $player } queda fuera en el puesto { $place }, y el juego sigue con { $count } jugadores.
  }
season-role-kept = Nadie perdió el rol.
season-roles-kept = Conserva sus roles.
season-brought-back = ✅ { $player } regresa, sin tribu. Asígnale una desde { COMMAND("castlists") } o haz un intercambio.
season-episode-begun = ✅ Empieza el episodio { $episode }.
season-profile-set = ✅ La ficha de { $player } está al día.
season-profile-zone = UTC{ $offset }
season-profile-facts = Pronombres: { $pronouns } · Edad: { $age } · Zona horaria: { $timezone }
season-profile-shown = La ficha de { $player }:

season-end-question =
    ## ¿Terminar «{ $season }»?
    Sus tribus se archivan, su historial y sus puestos se conservan, y el elenco activo empieza vacío. Esto no se puede deshacer.
season-start-next = Empezar una temporada nueva
season-form-title = Nueva temporada
season-form-name = Nombre
season-form-name-help = Cómo se llama la siguiente temporada
season-swap-under-way = El { swap-called } está en curso: termínalo o cancélalo primero.
season-final-tribes = { $season }: tribus finales
season-begun = ✅ Empezó «{ $season }». Elige su elenco y forma sus tribus con { COMMAND("season setup") }.

castlist-show = Ver elenco
castlist-unknown-name = Ningún elenco se llama { $name }. Puedes verlos todos en { COMMAND("castlists") }.
castlist-ambiguous-name = Varios elencos se llaman { $name }. Elige uno en { COMMAND("castlists") }.
castlist-no-season = { $name } no pertenece a ninguna temporada, así que no tiene episodios.
castlist-no-tribes = Aún no hay tribus. Un anfitrión puede formarlas con { COMMAND("season setup") }.
castlist-episode = Episodio { $episode }
castlist-no-tribe = Sin tribu
castlist-members-unknown = miembros desconocidos
castlist-in-exile = en el exilio
castlist-local-time = { $time } UTC{ $offset }
castlist-formerly = -# Antes en { $tribes }
castlist-former-tribes = Tribus anteriores: { $tribes }
castlist-page = Página { $page }
castlist-page-of = Página { $page } de { $count }
castlist-jump = Ir a una tribu
castlist-post = Publicar en este canal
castlist-posted = ✅ Publicado. Quien pase de página recibirá su propia copia.
castlist-sort = Ordenar por
castlist-sort-placements = Primero quienes siguen en juego
castlist-sort-finishers = Primero quienes ya tienen puesto
castlist-sort-alphabetical = De la A a la Z
castlist-sort-reverse = De la Z a la A
castlist-sort-former-tribe = Tribu anterior
castlist-sort-age = Edad
castlist-sort-timezone = Zona horaria
castlist-sort-join-date = Fecha de ingreso
castlist-sort-custom = Orden del anfitrión

history = Historial
history-title = ## 📜 { $subject }: { $season }
history-season = Temporada
history-empty = Aún no ha pasado nada.
history-episode = Ep. { $episode }
history-tribe-added = { $tribe } entró en juego
history-tribe-removed = { $tribe } salió del elenco
history-eliminated = { $count ->
    [one] { $players } quedó fuera
   *[other] { $players } quedaron fuera
  }
history-exiled = { $player } fue al exilio
history-returned = { $player } regresó
history-removed = Se quitó a { $player } de la temporada
history-swap = { $undone ->
    [yes] 🔀 { swap-called.first } hacia { $tribes }, que luego se deshizo
   *[no] 🔀 { swap-called.first } hacia { $tribes }
  }
history-merge = { $undone ->
    [yes] 🔀 { swap-called.first } (la fusión) hacia { $tribes }, que luego se deshizo
   *[no] 🔀 { swap-called.first } (la fusión) hacia { $tribes }
  }
history-split = { $undone ->
    [yes] 🔀 { swap-called.first } (una división temporal) hacia { $tribes }, que luego se deshizo
   *[no] 🔀 { swap-called.first } (una división temporal) hacia { $tribes }
  }
history-split-ended = Terminó la división temporal
history-marooning = { $undone ->
    [yes] 🌴 Desembarco en { $tribes }, que luego se deshizo
   *[no] 🌴 Desembarco en { $tribes }
  }
history-cancelled = { $count ->
    [one] 🚫 El { swap-called } hacia { $tribes } se canceló tras { $count } revelación
   *[other] 🚫 El { swap-called } hacia { $tribes } se canceló tras { $count } revelaciones
  }
history-undone = ↩️ { $host } deshizo el { swap-called } { $when }
history-by = Por { $host } { $when }
history-method-uniform = un sorteo uniforme
history-method-search = una búsqueda al azar, que no es uniforme
history-method-balanced = equilibrado por fuerza
history-method-draft = una selección por capitanes
history-method-mutiny = un motín
history-method-trade = un trueque
history-method-host = el reparto del anfitrión
history-method-manual = asignación manual
history-template = plantilla { $name }
history-receipt = comprobante { $reference }
history-finished = Terminó en el puesto { $place }
history-stint-since = { $tribe } desde el episodio { $from }
history-stint-in = { $tribe } en el episodio { $episode }
history-stint = { $tribe } en los episodios { $from } a { $until }
