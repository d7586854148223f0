### Lo que una temporada puede rechazar o advertir.

name-active-castlist = Elenco activo
name-imported-castlist = Elenco importado
name-unnamed-castlist = Elenco sin nombre
name-first-season = Temporada 1
name-unnamed-season = Temporada sin nombre
name-archived-by-swap = Archivado por un intercambio de tribus el { $day }/{ $month }/{ $year }
name-archived-by-ending = Archivado al terminar la temporada el { $day }/{ $month }/{ $year }
name-template-buff-draw = Sorteo de pañuelos
name-template-even-split = Reparto parejo
name-template-nobody-alone = Nadie a solas
name-template-gender-balanced = Equilibrio de género
name-template-odd-one-exiled = Quien sobra, al exilio
name-template-dissolve = Disolución
name-template-expansion = Expansión
name-template-trade-one-each = Trueque de uno por tribu
name-template-temporary-split = División temporal
name-category-old-tribe = tribu anterior
name-category-timezone = zona horaria
name-category-gender = género

left-out-eliminated = { $player } está fuera del juego
left-out-bot = { $player } es un bot
left-out-host = { $player } es anfitrión
left-out-not-on-roster = { $player } ya no es miembro
left-out-not-in-season = { $player } tiene el rol de una tribu, pero no está en el elenco
left-out-several-tribes = { $player } tiene los roles de { $count } tribus
left-out-awaiting-placement = { $player } espera a que un anfitrión le asigne tribu
left-out-by-host = { $player } no participa por decisión del anfitrión

error-undo-nothing-to-undo = No hay ningún intercambio que deshacer; solo se puede deshacer el último de la temporada, y una sola vez.
error-undo-not-last = Solo se puede deshacer el último intercambio, que es el { swap-called }.
error-undo-too-late = El plazo para deshacer este intercambio venció hace { $seconds } s; haz otro intercambio.
error-undo-conflicts = { $more ->
    [0] Deshacer el intercambio borraría cambios posteriores: { $edits }; reviértelos primero.
   *[other] Deshacer el intercambio borraría cambios posteriores: { $edits }; y { $more } más; reviértelos primero.
  }
later-edit-placed = se asignó a { $player } a la tribu { $tribe }
later-edit-tribe-added = se añadió la tribu { $tribe }
later-edit-tribe-removed = se quitó la tribu { $tribe }

warning-plan-never-due = La temporada termina antes de que llegue el intercambio programado { $plan }; prográmalo antes.
warning-plan-too-few-players = El intercambio programado { $plan } forma { $tribes ->
    [one] { $tribes } tribu
   *[other] { $tribes } tribus
  }, pero { $players ->
    [one] quedará { $players } jugador
   *[other] quedarán { $players } jugadores
  }; prográmalo antes o con menos tribus.
warning-plan-clash = Los intercambios programados { $first } y { $second } coinciden; mueve o quita uno.
warning-plan-too-many-eliminations = El episodio { $episode } dejaría muy pocos finalistas; programa menos eliminaciones o episodios.
warning-plan-too-few-eliminations = El último episodio dejaría { $count } jugadores, que son demasiados; programa más eliminaciones o episodios.
warning-plan-cannot-start = El intercambio programado { $plan } no puede empezar porque no tiene canal o su plantilla ya no existe; prográmalo de nuevo.

field-castlist-name = el nombre del elenco
field-castlist-id = el id del elenco
field-castlist-emoji = el emoji del elenco
field-season-name = el nombre de la temporada
field-player-name = el nombre del jugador
field-text-pronouns = el texto de los pronombres
field-zone-name = el nombre de la zona horaria
field-avatar-address = la dirección del avatar
field-category-name = el nombre de la categoría
field-category-value = el valor de la categoría
field-tribe-name = el nombre de la tribu
field-tribe-emoji = el emoji de la tribu
field-tribe-colour = el color de la tribu
field-template-name = el nombre de la plantilla
field-channel-id = el id del canal
field-reference-receipt = la referencia al comprobante
field-timezone-offset = la diferencia horaria
field-number-finalists = el número de finalistas
field-number-players-left = el número de jugadores restantes
field-number-players = el número de jugadores
field-number-days = el número de días
field-finalists = finalistas
field-players-at-merge = jugadores en la fusión
field-swaps-before-merge = intercambios antes de la fusión
field-days-between = días entre episodios
field-description = la descripción
field-strength = la fuerza
field-episode = el episodio
field-placement = el puesto
field-name = el nombre
field-emoji = el emoji
field-colour = el color
field-sort = el orden
field-age = la edad
field-offset = la diferencia horaria
field-players = jugadores
field-tribes = tribus
field-former-tribes = tribus anteriores
field-tribes-on-castlists = tribus en los elencos
field-category-values = valores en una categoría
field-categories = categorías
field-episodes = episodios
field-eliminations = eliminaciones
field-planned-swaps = intercambios programados
range-positive = 1 o más
range-finite = un número finito
range-colours = de 0x000000 a 0xFFFFFF
range-offsets = menos de 24 horas a cada lado de UTC

error-castlist-unknown-player = { $player } no está en esta temporada; primero hay que añadir a esa persona.
error-castlist-already-in-season = { $player } ya está en esta temporada.
error-castlist-eliminated = { $player } está fuera del juego; primero haz que regrese.
error-castlist-not-eliminated = { $player } sigue en el juego; solo puede regresar quien quedó fuera.
error-castlist-repeated-player = { $player } aparece dos veces; incluye a cada jugador una sola vez.
error-castlist-repeated-tribe = La tribu { $tribe } estaría dos veces en el elenco; incluye cada tribu una sola vez.
error-castlist-unknown-tribe = La tribu { $tribe } no está en el elenco; añádela primero.
error-castlist-tribe-in-play = La tribu { $tribe } está en juego; asigna a sus jugadores uno por uno o sincroniza con la lista de miembros.
error-castlist-unknown-castlist = No hay ningún elenco con el id { $id }; puede que se haya borrado.
error-castlist-unknown-season = No hay ninguna temporada con el id { $id }.
error-castlist-archived = El elenco { $id } es un archivo histórico y nunca cambia; crea otro elenco.
error-castlist-active-castlist = El elenco activo siempre muestra la temporada actual; empieza una temporada nueva.
error-castlist-no-destination = Un intercambio necesita al menos una tribu de destino.
error-castlist-not-split = Las tribus no están divididas, así que no hay ninguna división que terminar.
error-castlist-unknown-planned-swap = No existe el intercambio programado { $plan }; puede que se haya quitado.
error-castlist-already-started = El intercambio programado { $plan } ya empezó; programa otro.
error-castlist-nothing-to-retract = No hay ningún cambio que deshacer; solo se puede deshacer uno mientras no haya pasado nada más.
error-castlist-episode-passed = La temporada ya va por el episodio { $current } y no puede volver al episodio { $episode }.
error-castlist-blank = Falta { $what }; escribe al menos un carácter visible.
error-castlist-too-long = Hay que acortar { $what }; usa como máximo { $limit } caracteres.
error-castlist-too-many = Se supera el límite de { $what }, que es de { $limit }.
error-castlist-out-of-range = Hay que corregir { $what }, que está fuera de rango; usa { $range }.

error-archive-name-blank = El nombre del archivo histórico está en blanco; da un nombre a las tribus anteriores, como «Tribus originales».
error-archive-name-too-long = El nombre del archivo histórico es demasiado largo; usa como máximo { $limit } caracteres.
