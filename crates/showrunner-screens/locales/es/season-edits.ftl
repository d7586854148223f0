### Las rondas de una temporada, su final y sus elencos propios.

command-season-vote-out = expulsar
    .description = Elimina jugadores y cambia sus roles, tras una vista previa
command-season-vote-out-player = jugador
    .description = Quién queda fuera
command-season-vote-out-as = como
    .description = Si no lo indicas: jurado, una vez que haya empezado
    .pre-jury = Prejurado
    .jury = Jurado
command-season-vote-out-second = segundo
    .description = Quién sale a la vez, en empate
command-season-vote-out-third = tercero
    .description = Y quién más
command-season-undo = deshacer
    .description = Deshace el último cambio, con sus roles
command-season-remove-player = quitar-jugador
    .description = Quita a un jugador de la temporada, o lo sustituye
command-season-remove-player-player = jugador
    .description = Quién se va, sin puesto
command-season-remove-player-replacement = sustituto
    .description = Quién ocupa su lugar
command-season-finale = final
    .description = Corona a quien ganó. Los finalistas que no indiques empatan.
command-season-finale-winner = ganador
    .description = Quién ganó
command-season-finale-second = segundo
    .description = Quién quedó después
command-season-finale-third = tercero
    .description = Quién le siguió
command-season-finale-co-winner = coganador
    .description = Quién comparte la victoria
command-season-placement = puesto
    .description = Corrige el puesto de un jugador
command-season-placement-player = jugador
    .description = De quién
command-season-placement-place = puesto
    .description = Omítelo para quitar una corrección
command-season-placement-season = temporada
    .description = Su nombre o número, si no es la actual
command-season-roles = roles
    .description = Muestra o elige los roles que recibe cada jugador al terminar su juego
command-season-roles-pre-jury = prejurado
    .description = Para quienes salen antes del jurado
command-season-roles-jury = jurado
    .description = Para el jurado
command-season-roles-finalist = finalista
    .description = Para los finalistas que no ganan
command-season-roles-winner = ganador
    .description = Para quien gana
command-season-roles-clear = vaciar
    .description = Deja de dar los roles que no indiques aquí
command-season-list = elenco
    .description = Crea, edita o borra un elenco propio
command-season-list-name = nombre
    .description = Un nombre nuevo crea un elenco nuevo
command-season-list-description = descripcion
    .description = Se muestra bajo su nombre. Escribe - para quitarla.
command-season-list-emoji = emoji
    .description = Se muestra junto a su nombre. Escribe - para quitarlo.

edit-vote-out = Expulsar a { $players } antes del jurado
edit-send-to-jury = Enviar a { $players } al jurado
edit-juror = { $is_juror ->
    [yes] Poner a { $player } en el jurado
   *[no] Poner a { $player } en el prejurado
  }
edit-eliminate = Eliminar a { $player }
edit-bring-back = Reincorporar a { $player }
edit-remove = Quitar a { $players } de la temporada
edit-replace = Sustituir a { $leaving } por { $joining }
edit-episode = Pasar al episodio { $episode }
edit-crown = Coronar a { $players }
edit-place = Dar a { $player } el puesto { $place }
edit-unplace = Quitar la corrección del puesto de { $player }
edit-add-tribe = Formar la tribu { $tribe }
edit-remove-tribe = Quitar { $tribe } del elenco
edit-sync = Sincronizar con los roles

edit-question = ### ¿{ $edit }?
edit-question-undo =
    ### ¿Deshacer este cambio?
    { $edit }
edit-done = ✅ Hecho: { $edit }.
edit-undone = ↩️ Se deshizo: { $edit }.
edit-place-and-left = { $count ->
    [one] Es el puesto { $place }, y el juego sigue con { $count } jugador.
   *[other] Es el puesto { $place }, y el juego sigue con { $count } jugadores.
  }
edit-in-season = Se aplica a «{ $season }».
edit-loses = { $player } pierde { $role }
edit-gets = { $player } recibe { $role }
edit-posts-correction = Ya se anunció, así que se publicará una corrección en { $channel }.
edit-sets-off = ⚠️ Esto pone en marcha el plan { $plan }, un intercambio público hacia { $tribes }.
edit-episode-back = La temporada ya va por el episodio { $current }. Lo ocurrido después del episodio { $episode } contará como parte de él.
edit-confirm = Continuar
edit-confirm-undo = Deshacerlo
edit-announce = Continuar y anunciarlo aquí
edit-as-jury = Mejor al jurado
edit-as-pre-jury = Mejor al prejurado
edit-undo = Deshacer
edit-undo-last = Deshacer el último cambio
edit-next-episode = Empezar el episodio { $episode }
edit-choose-out = Expulsar jugadores
edit-choose-winner = Coronar a quien gana
edit-never-played = Si nunca jugaron, quítalos de la temporada para que no cuenten.
edit-take-them-out = Quitarlos de la temporada
season-unknown-name = Ninguna temporada se llama { $name }. Existen estas: { $seasons }.
season-undecided = ⚠️ Nadie ha ganado aún esta temporada. Elige primero abajo a quien ganó, u ordena a los finalistas con { COMMAND("season finale") }.

roles-chosen =
    ## Roles para cada desenlace
    - Prejurado: { $pre_jury }
    - Jurado: { $jury }
    - Finalista: { $finalist }
    - Ganador: { $winner }
    -# { COMMAND("season vote-out") } y { COMMAND("season finale") } los darán a partir de ahora.
roles-none = ninguno
roles-unfit = { $role } es una tribu, o lo tiene todo el mundo. Elige un rol aparte.

news-voted-out = { $count ->
    [one] ## 🕯️ { $players } queda fuera del juego
   *[other] ## 🕯️ { $players } quedan fuera del juego
  }
news-jury = { $count ->
    [one] El jurado tiene un miembro más.
   *[other] El jurado tiene { $count } miembros más.
  }
news-left = { $count ->
    [one] Queda { $count } jugador.
   *[other] Quedan { $count } jugadores.
  }
news-crowned = { $count ->
    [one] ## 👑 { $players } gana «{ $season }»
   *[other] ## 👑 { $players } ganan «{ $season }»
  }
news-placed = 📝 Una corrección: { $player } terminó «{ $season }» en el puesto { $place }.
news-withdrawn = ↩️ El anuncio sobre { $players } fue un error y queda sin efecto.

overview-season = **{ $season }** · Episodio { $episode }
overview-left = En juego, { $count } de { $cast }: { $players }
overview-won = 👑 Victoria de { $players }
overview-synced = ✅ Elenco sincronizado con los roles. Cambios: { $moved }. Sin incluir: { $skipped }.
next-tribes = **Ahora:** forma las tribus con { COMMAND("season setup") }.
next-place = **Ahora:** pon a los jugadores en tribus, con **Asignar jugadores** o un intercambio.
next-vote = **Ahora:** expulsa a alguien.
next-episode = **Ahora:** empieza el siguiente episodio.
next-finale = **Ahora:** corona a quien ganó.
next-new-season = **Ahora:** empieza la siguiente temporada con { COMMAND("season new") }.

castlist-jury = Jurado
castlist-alumni = Exconcursantes
castlist-no-alumni = Aún no hay nadie. El elenco de una temporada aparece aquí cuando alguien la gana o cuando termina.
castlist-in-and-out = { $players }, { $out } fuera
history-juror = { $is_juror ->
    [yes] { $player } entró en el jurado
   *[no] { $player } dejó el jurado
  }
history-finale = 👑 La final fue para { $players }
list-edit = Editar el elenco
list-empty = Aún no tiene tribus. Elígelas abajo.
list-tribes = Sus tribus
list-season = De qué temporada muestra los puestos
list-no-season = De ninguna temporada
list-rename = Cambiar el nombre
list-name-help = Cómo se llama el elenco
list-delete = Borrar
list-delete-question =
    ## ¿Borrar «{ $name }»?
    Sus tribus y sus jugadores quedan como están. Esto no se puede deshacer.
list-confirm-delete = Sí, borrarlo
list-deleted = ✅ Se borró «{ $name }».
