### A model wrote this Spanish. No native speaker has reviewed it.

swap-edit = Editar
swap-rules = Reglas
swap-preview = Vista previa
swap-discard = Descartar
swap-yes-cancel = Sí, cancelar

## The hub

command-castlists = elencos
    .description = Abre el centro de elencos
hub-title = ## 📋 Elencos
hub-select = Elige un elenco
hub-back = Volver a los elencos
hub-swap = Intercambio/Fusión
hub-swap-hint = Reparte a los jugadores en tribus nuevas, con una ceremonia.
hub-nothing-selected = Primero elige un elenco.
hub-not-active = Solo el elenco activo admite un intercambio.
hub-not-host = Solo un anfitrión puede hacer un intercambio.
hub-not-host-by-rule = Para un intercambio hace falta { $rule }.
hub-under-way = El { swap-called } está en curso.
hub-no-tribes-yet = Aún no hay tribus: añádelas con { COMMAND("season") }.
    .without = Aún no hay tribus.
hub-end-split-first = Primero termina la división temporal.
hub-scheduled = Intercambios programados
hub-controls = Controles del intercambio
hub-place = Asignar jugadores
hub-sync = Sincronizar con los roles
hub-undo = Deshacer el último intercambio
hub-undo-marooning = Deshacer el desembarco
hub-setup-kept = -# Su configuración se conserva: { COMMAND("swap") } la abre de nuevo.
hub-end-split = Terminar la división
hub-former-tribe = - { $tribe } (tribu anterior)
hub-no-tribes = No hay tribus.
hub-unplaced = - Sin asignar: { $count }
hub-synced = ✅ El elenco ya coincide con los roles de las tribus.
hub-split-ended = { $has_roles ->
   *[yes] ✅ La división terminó, y sus roles se están retirando.
    [no] ✅ La división terminó.
  }
hub-after-swap = { $is_cancelled ->
    [yes] El { swap-called } se canceló.
   *[no] ✅ El { swap-called } terminó.
  }

## The five questions

command-swap = intercambio
    .description = Prepara un intercambio o una fusión de tribus, o controla el que está en curso
setup-title = ## 🔀 Intercambio o fusión de tribus
setup-form = Intercambio o fusión de tribus
setup-tribes = Roles de las tribus nuevas
setup-tribes-help = Elige los roles de las tribus nuevas: uno para una fusión, varios para un intercambio
setup-tribes-caption = **Roles de las tribus nuevas**: uno para una fusión, varios para un intercambio
setup-roleless-tribes = Tribus nuevas
setup-roleless-tribes-help = Nombra las tribus nuevas: una para una fusión, varias para un intercambio
setup-roleless-tribes-caption = **Tribus nuevas**: una para una fusión, varias para un intercambio
setup-suggestion = -# Con { $count } jugadores saldrían { $sizings }.
setup-suggestion-or = { $first }; o { $second }
setup-archive = Nombre del archivo histórico
setup-archive-help = Nombre para las tribus archivadas (p. ej., «Tribus originales», «Antes de la fusión»)
setup-archive-example = Tribus originales
setup-archive-form = Archivo histórico
setup-archive-unnamed = Aún sin elegir
setup-name-archive = Nombrar el archivo histórico
setup-vanity = ¿Mostrar las tribus anteriores?
setup-vanity-help = Deja las tribus anteriores a la vista en el elenco nuevo
setup-vanity-yes = Sí: dejarlas a la vista
setup-vanity-yes-help = Cada jugador muestra su tribu anterior y la nueva
setup-vanity-no = No: ocultarlas
setup-vanity-no-help = Solo se ven las tribus nuevas
setup-way = ¿Sortea el bot las tribus?
setup-way-help = Reparto automático al azar, revelado con suspenso
setup-way-yes = Sí: sortear al azar
setup-way-yes-help = Los jugadores se revelan uno a uno
setup-way-no = No: repartir a mano
setup-way-no-help = Las tribus empiezan vacías, y tú las llenas
setup-way-balanced = Equilibrar por fuerza
setup-way-balanced-help = Necesita la fuerza de cada jugador
setup-way-pinned = Revelar mis propias tribus
setup-way-pinned-help = Fija a cada jugador en Reglas
setup-way-mutiny = Motín
setup-way-mutiny-help = Solo se mueven los jugadores fijados en Reglas
setup-odd = Jugadores sobrantes
setup-odd-help = Qué hacer si los jugadores no se reparten por igual
setup-odd-randomise = Sortearlos entre las tribus
setup-odd-randomise-help = Se sortea qué tribus reciben las plazas extra
setup-odd-manual = Asignarlos a mano
setup-odd-manual-help = Tú asignas después a quienes sobren
setup-marooning-title = ## 🌴 El desembarco
setup-marooning-tribes = **Las primeras tribus**
setup-first = ¿Cómo se reparten los jugadores?
setup-first-yes = Sortear al azar
setup-first-yes-help = Con las reglas que añadas
setup-first-balanced = Equilibrar por fuerza
setup-first-balanced-help = Necesita la fuerza de cada jugador
setup-first-pinned = Asignarlos en secreto
setup-first-pinned-help = Fija a cada jugador en Reglas. Nadie recibe un rol antes de su revelación

## Rules and templates

rules-title =
    ## 📏 Reglas del sorteo
    {""}**Tamaños:** { $sizes }
rules-template = **Plantilla:** { $name }
rules-list = **Reglas**
    { $rules }
rules-add = Añadir una regla
rules-apart = Separar jugadores
rules-together = Mantener juntos a varios jugadores
rules-pin-to = Fijar jugadores en una tribu
rules-pin = Elige a quién fijar
rules-remove = Quitar reglas
rules-leave-out = Excluir jugadores
rules-deleted-role = un rol borrado
rules-set-sizes = Fijar tamaños
rules-sizes-even = parejos
rules-sizes-title = Tamaños de las tribus
rules-sizes-label = Tamaños, en el orden de las tribus
rules-sizes-help = Déjalo vacío para que las tribus sean parejas
rules-sizes-unreadable = { $count ->
    [one] Escribe un número entero para la tribu, o ninguno para que entren todos.
   *[other] Escribe un número entero para cada una de las { $count } tribus, como `7, 6`, o ninguno para que sean parejas.
  }
templates-pick = Plantilla
templates-none = Sin plantilla
templates-save = Guardar como plantilla
templates-name = Nombre
templates-name-help = Guarda el formato y las reglas, y reemplaza tu plantilla de ese nombre
templates-delete = Borrar la plantilla

## Strengths

strengths-open = Fuerzas
strengths-title =
    ## ⚖️ Fuerzas
    Puntúa a cada jugador en una misma escala. Así una regla puede mantener parejas las tribus sin que deje de ser un sorteo.
strengths-unrated = **Aún sin puntuar:** { $players }
strengths-rate = Puntuar a un jugador
strengths-rating = Fuerza
strengths-rating-help = Un número, en la misma escala que los demás. Déjalo vacío para borrarlo
strengths-not-a-number = Escribe un número de { $limit } como máximo, como `7` o `1,5`, sin separador de miles.
strengths-rules = Fijar reglas de fuerza
strengths-gap = Diferencia máxima de fuerza media
strengths-gap-help = Entre la tribu más fuerte y la más débil. Déjalo vacío para no limitarla
strengths-negative-gap = La diferencia no puede ser menor que cero.
strengths-each = Más fuertes y más débiles por tribu
strengths-each-help = Con 1, cada tribu recibe uno de los más fuertes y uno de los más débiles. Vacío: sin regla
strengths-each-unreadable = Escribe un número entero de 1 a { $limit } para los más fuertes y los más débiles, o déjalo vacío.

## The preview

preview-title =
    ## 🔀 Vista previa { $event ->
        [split] de la división temporal
        [merge] de la fusión
        [marooning] del desembarco
       *[swap] del intercambio
      }
    Nada se sortea ni cambia hasta que confirmes.
preview-cannot-start =
    ### ⚠️ Este intercambio no puede empezar
    { $reason }
preview-players = **Participan ({ $count })**
    { $players }
preview-left-out = **No participan ({ $count })**
    { $reasons }
preview-tribes = **Tribus**
preview-either-size = - { $tribe }: { $least } o { $most }
preview-leftovers = - Para que los asignes después: { $count }
preview-ceremony = **Ceremonia**
    En { $channel }: { $timing }.
preview-no-reveals = sin revelaciones
preview-instant-reveals = { $count ->
    [one] { $count } revelación sin pausa
   *[other] { $count } revelaciones sin pausa
  }
preview-reveals = { $count ->
    [one] { $count } revelación
   *[other] { $count } revelaciones
  }, una cada { $pace }, { $total } en total
preview-archive = Las tribus anteriores se archivan como **{ $name }**, y { $vanity ->
    [yes] siguen a la vista en el
   *[no] salen del
  } elenco activo.
preview-odds = Ver las probabilidades de un jugador
preview-pace = Ritmo
preview-pace-choice = { $seconds ->
    [0] Al instante
   *[other] { $seconds } segundos
  }
preview-pace-description = Entre revelaciones
preview-old-roles = Roles anteriores
preview-old-roles-choice = { $remove ->
    [yes] Quitar los roles anteriores
   *[no] Conservar los roles anteriores
  }
preview-send = Enviármela por mensaje directo
preview-sent = La vista previa está en tus mensajes directos.
preview-confirm = Confirmar
preview-verifiable = Sorteo verificable
preview-draft = Selección por capitanes
preview-schedule = Programar
preview-channel = Celebrarlo en otro canal
preview-one-message = Un solo anuncio
preview-one-announcement = un solo anuncio
preview-lacks-traits = Da a los jugadores lo que le falta al sorteo, y vuelve a la vista previa.
preview-doubtful = { $count ->
    [one] **¿{ $players } sigue en el juego?** Si es así, elígelo abajo.
   *[other] **¿{ $players } siguen en el juego?** Elige abajo a quienes sí.
  }
    -# Dejar a alguien fuera de este intercambio no lo elimina: eso lo hace { COMMAND("season vote-out") }.
preview-deal-in = Incluir a quienes siguen jugando
preview-leave-out = Dejarlos fuera
preview-manual-started =
    ## ✋ Las tribus nuevas están vacías
    { $has_roles ->
       *[yes] **Ahora:** asigna a los jugadores, lo que les da sus roles. O da tú los roles, y sincroniza desde { COMMAND("castlists") }.
        [no] **Ahora:** asigna a los jugadores.
      }

doubts = **⚠️ Los roles y el elenco no coinciden**
    { $lines }
doubt-line = - { $player } { $place }, y { $count ->
    [0] no tiene el rol de ninguna tribu
   *[other] tiene { $roles }
  }
doubt-on-tribe = está en { $tribe }
doubt-out = está fuera del juego
doubt-unplaced = no tiene tribu
doubt-not-in-season = no está en la temporada

odds-too-intricate = **Probabilidades**
    Estas reglas son demasiado complejas para contar los resultados. Si además impiden un sorteo exactamente parejo, el bot busca tribus que las cumplan, y el resumen lo indica. Aun así se pueden estimar las probabilidades de un jugador.
odds-estimate = cerca del { $percent } %
odds-estimated = -# Son estimaciones a partir de { $draws } sorteos de prueba, con un margen probable de { $margin } puntos.
odds-outcomes = **Probabilidades**
    { $count } resultados posibles, todos igual de probables.
odds-about = Unos { $units },{ $tenths } × 10^{ $power }
odds-everyone = - Todos: { $chances }
odds-together = - { $a } y { $b } siempre comparten tribu
odds-apart = - { $a } y { $b } nunca comparten tribu
odds-more-pairs = - Las reglas deciden más parejas que estas
odds-left-over = sin asignar { $chance }
odds-not-in-draw = { $player } no está en este sorteo.
odds-title =
    ## 🎲 Probabilidades de { $player }
    { $chances }
odds-tribemates = **Probabilidad de compartir tribu**
    { $chances }

## The ceremony

ceremony-opening =
    # 🔀 Intercambio de tribus
    ¡Fuera pañuelos! Las tribus nuevas son { $tribes }.
ceremony-opening-merge =
    # 🔀 La fusión
    ¡Fuera pañuelos! Desde ahora todos son **{ $tribe }**.
ceremony-opening-split =
    # 🔀 Un giro
    Durante un tiempo jugarán como { $groups }.
ceremony-opening-marooning =
    # 🌴 El desembarco
    ¡Empieza el juego! Las tribus son { $tribes }.
ceremony-to-come = { $count ->
    [one] Se va a revelar a un jugador.
   *[other] Se va a revelar a { $count } jugadores, uno a uno.
  }
ceremony-controls = Controles del anfitrión
ceremony-reveal =
    # { $tribe }

    ## ¡{ $player }!
ceremony-leftovers =
    ## ✋ Aún sin tribu
    Un anfitrión asignará a:
ceremony-exile =
    ## 🏝️ Exilio
    En el exilio hasta que un anfitrión les asigne tribu:
ceremony-summary =
    # ✅ Terminó { $is_merge ->
        [yes] la fusión
       *[no] el intercambio
      }
    Las tribus anteriores quedan archivadas como **{ $archive }**.
ceremony-summary-split = # ✅ Los grupos están listos
ceremony-summary-marooning = # ✅ Las tribus están listas
ceremony-summary-manual =
    # 🔀 Tribus nuevas
    ¡Fuera pañuelos! Un anfitrión los asignará ahora a { $tribes }.
ceremony-marooning-cancelled =
    ## Se suspende el desembarco
    Un anfitrión lo canceló, y nadie tiene tribu todavía.
ceremony-marooning-undone =
    ## ↩️ Se deshizo el desembarco
    { $host } volvió a vaciar las tribus.
ceremony-too-late =
    # El intercambio llegó tarde
    Mientras tanto empezó una temporada nueva, así que no cambió ningún elenco.
ceremony-unplaced = ### Sin asignar
ceremony-gone = ### Fuera del juego desde el sorteo
ceremony-unchanged-roles = ### Roles que no se cambiaron
ceremony-member-left = - { $player } salió del servidor.
ceremony-skipped = - { $player } { $is_grant ->
   *[yes] no recibió
    [no] aún tiene
  } el rol { $role }: un anfitrión omitió ese paso.
ceremony-by-search = -# Las reglas se cumplieron, pero no todos los resultados eran igual de probables.
ceremony-by-strength = -# Las tribus se equilibraron por fuerza.
ceremony-by-host = -# El anfitrión eligió estas tribus.
ceremony-receipt = -# Comprobante: { $receipt }
ceremony-cancelled =
    ## Se canceló el intercambio
    Lo decidió un anfitrión, y las tribus quedan como estaban.
ceremony-blocked =
    ## ⏸️ El { swap-called } necesita a un anfitrión
    { $reason }
ceremony-blocked-elsewhere = Usa { COMMAND("swap") } en el servidor para continuar.
    .without = Usa los botones del canal de la ceremonia para continuar.
ceremony-undone =
    ## ↩️ Se deshizo el { swap-called }
    { $host } restauró las tribus anteriores.

## A host's controls

control-title =
    ## 🔀 { swap-called.first }
    Hacia { $tribes }, en { $channel }.
control-progress = Revelaciones: { $revealed } de { $of }.
control-running = { $is_cancelled ->
    [yes] Devolviendo los roles
   *[no] En curso
  }. Próximo paso { $next }.
control-paused = En pausa.
control-blocked = Bloqueado. { $reason }
control-pause = Pausar
control-resume = Reanudar
control-skip-to-end = Saltar al final
control-skip-step = Omitir este paso
control-cancel = Cancelar el intercambio
control-cancel-question =
    ## ¿Cancelar el { swap-called }?
    { $has_roles ->
       *[yes] Todos recuperan los roles que tenían, y el elenco queda como está.
        [no] El elenco queda como está.
      } El historial mostrará que lo cancelaste tú.
control-go-back = No, volver

undo-question =
    ## ¿Deshacer el { swap-called }?
    { $has_roles ->
       *[yes] Las tribus anteriores vuelven al juego, se retira su archivo histórico y todos recuperan los roles que tenían.
        [no] Las tribus anteriores vuelven al juego, y se retira su archivo histórico.
      } Las eliminaciones posteriores se mantienen.
    -# Un intercambio se puede deshacer durante { $window } tras su ceremonia. Este terminó { $ended }.
undo-marooning-question =
    ## ¿Deshacer el desembarco?
    Todos pierden su tribu, y esperan a un nuevo reparto.
    -# Se puede deshacer durante { $window } tras su ceremonia, que terminó { $ended }.
undo-confirm = Sí, deshacer
undo-done = { $has_roles ->
   *[yes] ↩️ Se deshizo el { swap-called }, y los roles se están devolviendo.
    [no] ↩️ Se deshizo el { swap-called }.
  }

placing-title = ## ✋ Asignar jugadores
placing-roles = Cada uno recibe el rol de la tribu y pierde el de cualquier otra.
placing-waiting = **En espera:** { $players }
placing-tribe = Elige una tribu
placing-players = Elige quién entra en ella

## Scheduled swaps

schedule-form = Programar el intercambio: llena solo uno
schedule-time = A una hora
schedule-time-help = Desde ahora, o una fecha con su zona horaria
schedule-time-example = { $wait }, o { $date }
schedule-episode = O cuando empiece este episodio
schedule-episode-help = El número del episodio
schedule-players = O cuando queden tantos jugadores
schedule-players-help = Esa cantidad, o menos
schedule-not-a-number = Escribe un número entero, como `5`.
schedule-nothing-given = Llena uno de los tres campos.
schedule-too-much-given = Llena solo uno de los tres campos.
schedule-past = Eso fue { $time }. Escribe un momento futuro.
schedule-not-a-time = Escribe un plazo desde ahora, como `2h 30m` o `3d`, o una fecha con su zona horaria, como `2027-03-01 20:00 CET` o `2027-03-01 20:00 UTC`.
schedule-fixed-cast = Un intercambio programado incluye a quienes sigan en el juego en ese momento, así que no puede tener tamaños fijos ni dejar jugadores fuera. Quítalos en Reglas.
schedule-needs-template = Un intercambio programado toma su formato y sus reglas de una plantilla. En Reglas, usa primero **Guardar como plantilla**.
schedule-title = ## 🗓️ Intercambios programados
schedule-empty = Ninguno. Para añadir uno, elige **Programar** en la vista previa de un intercambio.
schedule-plan = **Plan { $plan }**: hacia { $tribes }, { $when }.
schedule-when-held = a la espera de un anfitrión
schedule-when-episode = cuando empiece el episodio { $episode }
schedule-when-players = { $count ->
    [one] cuando quede { $count } jugador
   *[other] cuando queden { $count } jugadores
  }
schedule-start = Empezar ahora el plan { $plan }
schedule-drop = Quitar el plan { $plan }
schedule-held =
    ## 🗓️ Un intercambio programado necesita a un anfitrión
    { $why }
schedule-overdue = Lleva { $late } de retraso, así que no empezó solo.
schedule-refused = No pudo empezar solo. Intenta empezarlo ahora para ver el motivo.
schedule-doubtful = { $count ->
    [one] Un jugador perdió el rol de su tribu y quizá esté fuera, así que no empezó solo.
   *[other] { $count } jugadores perdieron el rol de su tribu y quizá estén fuera, así que no empezó solo.
  }
schedule-doubts = Entrará todo el que siga en el juego según el elenco. Si alguien está fuera, usa primero { COMMAND("season vote-out") }.
schedule-anyway = Empezar de todos modos
schedule-held-elsewhere = Para empezar o quitar el plan { $plan }, usa { COMMAND("castlists") } en el servidor y elige **Intercambios programados**.

## A captains' draft

draft-choose-captains =
    ## Selección por capitanes
    Elige un capitán para cada tribu, en este orden: { $tribes }. La selección empieza en cuanto lo hagas.
draft-usual-orders = En orden directo eligen A, B, A, B. En serpiente, A, B, B, A.
draft-straight = Capitanes, en orden directo
draft-snake = Capitanes, en serpiente
draft-title = ## Selección por capitanes
draft-turn = Elección { $pick } de { $of }: { $captain } elige para **{ $tribe }**.
draft-complete = Ya se hicieron todas las elecciones. Empieza la ceremonia.
draft-pick = Elige un jugador
draft-more-players = Más jugadores
draft-cancel = Cancelar la selección
draft-cancel-question =
    ## ¿Cancelar la selección?
    Las elecciones se descartan, y el historial dirá quién la canceló.
draft-cancelled = La selección se canceló.
draft-opened =
    # Selección por capitanes
    { $captains }
draft-picked = ## { $tribe } elige a { $player }
draft-open = Abrir la selección
draft-called-off =
    ## Se canceló la selección
    Las tribus quedan como estaban.
draft-captains = Capitanes
draft-own-order = Las elecciones siguen el orden **{ $order }** y luego vuelven a empezar. A es el primer capitán.
draft-timed = Hay **{ $limit }** para cada elección; después se sortea.
draft-ruled = No se ofrece una elección que impida cumplir las reglas.
draft-terms = Orden y tiempo límite
draft-order = Orden de las elecciones
draft-order-help = Una letra por elección; A es el primer capitán. Vacío: orden directo o serpiente
draft-order-example = ABBABABA
draft-order-unreadable = Escribe una letra por elección, como `ABBA`. A es el primer capitán.
draft-limit = Tiempo para cada elección
draft-limit-help = Si se acaba, la elección se sortea. Déjalo vacío para no limitarlo
draft-limit-example = 5m o 12h
draft-limit-unreadable = Escribe un tiempo de entre un segundo y 30 días con su unidad, como `90s`, `5m` o `12h`.
draft-deadline = -# Si no elige a tiempo, se sortea. El plazo: { $time }.
draft-withheld = { $count ->
    [one] Por las reglas, ahora no se puede elegir a un jugador.
   *[other] Por las reglas, ahora no se puede elegir a { $count } jugadores.
  }
draft-drawn = ## ⏰ Se acabó el tiempo: { $tribe } recibe por sorteo a { $player }
draft-withdraw = Retirar a un jugador
draft-withdraw-question =
    ## ¿Retirar a { $player } de la selección?
    No recibirá tribu en ella y no podrá volver. La tribu que pierde a un jugador elige de nuevo, y a un capitán lo sustituye su primera elección.
draft-withdraw-yes = Sí, retirar
draft-withdraw-done = ✅ { $player } queda fuera de la selección.
draft-given-up = Estas reglas ya no se pueden cumplir y se descartan:
    { $rules }
draft-withdrawn = ## { $player } queda fuera de la selección
draft-new-captain = { $captain } capitanea ahora **{ $tribe }**.

## A verifiable draw

verifiable-sources =
    ## 🔏 Un sorteo que los jugadores pueden comprobar
    El bot publica ahora un hash de los jugadores, las tribus y las reglas, sortea con una aleatoriedad que llega después y publica un comprobante tras la última revelación. El comprobante muestra todas las reglas, y abandonar el sorteo queda registrado.
    - **drand** es una fuente pública de azar, y tarda un minuto.
    - Los **aportantes** escriben una línea cada uno. Quien maneja el bot podría ayudar al último a influir en el resultado.
    - Los **aportantes con sello** dan primero un hash, así que basta una persona honesta.
verifiable-contributors = Aportantes
verifiable-sealed-contributors = Aportantes con sello
verifiable-use-drand = Usar drand
verifiable-title =
    ## 🔏 { swap-called.first }
    Compromiso: `{ $hash }`
verifiable-published = Su comprobante ya está publicado.
verifiable-was-cancelled = Se canceló.
verifiable-fixed = El resultado ya está fijado. Su comprobante llegará tras la última revelación.
verifiable-awaits-round = A la espera de la ronda { $round } de drand (quicknet). Fecha prevista: { $time }.
verifiable-awaits-seals = Falta el sello de { $players }.
verifiable-awaits-texts = Falta el texto de { $players }.
verifiable-how-to-seal =
    Piensa un texto que nadie pueda adivinar, y guárdalo. En tu propio dispositivo, calcula el SHA-256 de esta línea con tu texto al final:
    { $line }
verifiable-seal-a-text = Sellar un texto
verifiable-give-seal = Dar mi sello
verifiable-seal-form = Sella tu texto
verifiable-seal-label = Tu sello
verifiable-seal-help = El hash SHA-256, no el texto en sí
verifiable-give-text = Dar mi texto
verifiable-text-form = Aporta al sorteo
verifiable-text-label = Tu texto
verifiable-text-help = Algo que nadie pueda adivinar. Todos lo verán.
verifiable-cancel = Cancelar el sorteo
verifiable-cancel-question =
    ## ¿Cancelar el sorteo?
    Se avisa a los jugadores, y queda en el historial.
verifiable-committed =
    # 🔏 Compromiso del { swap-called }
    Este hash fija sus jugadores, tribus y reglas antes de que exista su aleatoriedad:
    `{ $hash }`
verifiable-sealed = { $player } selló `{ $seal }`
verifiable-contributed = { $player } aportó: { $text }
verifiable-cancelled =
    ## Se canceló el { swap-called }
    { $why } Su compromiso era `{ $hash }`.
verifiable-given-up = { $host } lo abandonó.
verifiable-impossible = No se pudo llevar a cabo.
verifiable-receipt =
    ## 🔏 Comprobante del { swap-called }
    Cualquiera puede repetir el sorteo con este archivo. Tiene que coincidir con las revelaciones y con el compromiso que se publicó antes de ellas:
    `{ $hash }`
verifiable-receipt-page = Para comprobarlo en un navegador: { $address }
verifiable-repost = Publicarlo de nuevo
verifiable-reposted = El comprobante ya está publicado.
